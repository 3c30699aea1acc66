<script lang="ts">
  import { answerDraw } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import type { GameSession } from './session.svelte';

  const { session, from }: { session: GameSession; from: string } = $props();
</script>

<section aria-label="Draw offer">
  <p>{from} offers a draw.</p>
  <div class="row">
    <Button onclick={() => session.act(answerDraw(true))}>Accept</Button>
    <Button onclick={() => session.act(answerDraw(false))}>Decline</Button>
  </div>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: var(--space-1);
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
    border-radius: var(--radius);
    background: var(--info-soft);
    font-size: var(--text-sm);
    line-height: 1.3;
  }
  p {
    flex: 1 1 130px;
    padding: var(--space-1) 0;
  }
  .row {
    gap: var(--space-1);
  }
</style>
