<!-- What the review says of the move on the board. Its lines can be played, and the position tried again. -->
<script lang="ts">
  import type { Diagram } from '../ipc/generated/Diagram';
  import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
  import { GRADES, capitalised } from '../report/wording';
  import Badge from '../widgets/Badge.svelte';
  import Button from '../widgets/Button.svelte';
  import type { BoardSession } from './session.svelte';

  interface Props {
    session: BoardSession;
    move: ReviewedMove;
    onretry: (error: Diagram) => void;
    onplay: () => void;
  }

  const { session, move, onretry, onplay }: Props = $props();
  const { error, tactic } = $derived(move);
</script>

<div class="stack" data-note style:border-color="var(--{GRADES[move.grade].color})">
  <p>
    <strong>{move.played.text}: {GRADES[move.grade].name}.</strong>
    {#if move.grade === 'given'}Neither player chose it, so it is not graded.{/if}
    {move.why}
    {#if tactic}
      <Badge tone={tactic.role === 'found' ? 'good' : 'warn'}>
        {capitalised(tactic.name)}
        {tactic.role}
      </Badge>
    {/if}
  </p>
  {#if error}
    <div class="row">
      <Button onclick={() => session.play(error.betterLine, session.node.parent)}>
        Better: {error.better?.text}
      </Button>
      {#if error.refutation}
        <Button onclick={() => session.play(error.replyLine)}>
          Answer: {error.refutation.text}
        </Button>
      {/if}
      {#if error.isDrill}<Button onclick={() => onretry(error)}>Retry</Button>{/if}
      <Button onclick={onplay}>Play from here</Button>
    </div>
  {/if}
  {#if move.peers}<p class="muted">{move.peers.text} {move.punished?.text}</p>{/if}
</div>

<style>
  .stack {
    --gap: var(--space-1);
    margin-bottom: var(--space-1);
    padding: var(--space-1) var(--space-2);
    border-left: 4px solid;
    border-radius: 4px;
    background: var(--surface-2);
    font-size: var(--text-sm);
    font-weight: 400;
  }
  .row {
    gap: var(--space-1);
  }
  .row :global(button) {
    padding: 0 var(--space-2);
    font-size: var(--text-sm);
  }
</style>
