<!-- Who left the repertoire in a game of one's own, and what to do about it. -->
<script lang="ts">
  import type { GameId } from '../ipc/generated/GameId';
  import { postMortem } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import LeavingActions from './LeavingActions.svelte';

  const { id, onshow }: { id: GameId; onshow: (plies: number) => void } = $props();

  let changes = $state(0);
  const found = new LiveQuery(() => (void changes, postMortem(id)));
</script>

{#if found.value?.repertoire}
  {const leaving = $derived(found.value.repertoire)}
  <p data-testid="left"><strong>{leaving.text}</strong></p>
  <div class="row">
    <LeavingActions {leaving} onchange={() => changes++} />
    <Button variant="quiet" label="Show where" onclick={() => onshow(leaving.plies)}>Show</Button>
  </div>
{/if}
{#if found.value?.joined}<p class="muted">
    The copy of {found.value.joined} learns this game too.
  </p>{/if}

<style>
  .row {
    gap: var(--space-1);
    margin: var(--space-1) 0;
  }
</style>
