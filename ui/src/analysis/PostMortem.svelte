<!-- Who left the repertoire in a game of one's own, and what to do about it. -->
<script lang="ts">
  import type { GameId } from '../ipc/generated/GameId';
  import type { MoveLine } from '../ipc/generated/MoveLine';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import { addToRepertoire, drillForgotten, postMortem } from '../ipc/generated/commands';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import { toast, toastError } from '../widgets/toasts.svelte';
  import { lineParams } from './address';

  const { id, onshow }: { id: GameId; onshow: (plies: number) => void } = $props();

  let changes = $state(0);
  const found = new LiveQuery(() => (void changes, postMortem(id)));

  async function drill(mine: MoveLine) {
    await drillForgotten({ ...mine, moves: mine.moves.slice(0, -1) });
    navigate('drill');
  }

  async function adopt(side: PlayerSide, mine: MoveLine) {
    toast(await addToRepertoire(side, mine, true));
    changes++;
  }
</script>

{#if found.value?.repertoire}
  {const { side, text, mine, theirs, plies } = $derived(found.value.repertoire)}
  <p data-testid="left"><strong>{text}</strong></p>
  <div class="row">
    {#if mine}
      <Button onclick={() => drill(mine).catch(toastError)}>Drill it</Button>
      <Button onclick={() => adopt(side, mine).catch(toastError)}>Adopt it</Button>
    {:else if theirs}
      <Button onclick={() => navigate('analysis', { side, answer: 1, ...lineParams(theirs) })}>
        Add an answer
      </Button>
    {/if}
    <Button variant="quiet" label="Show where" onclick={() => onshow(plies)}>Show</Button>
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
