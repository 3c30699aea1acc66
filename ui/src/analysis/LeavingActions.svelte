<!-- What can be done about a move that left the repertoire. -->
<script lang="ts">
  import type { AfterGame } from '../ipc/generated/AfterGame';
  import type { MoveLine } from '../ipc/generated/MoveLine';
  import { addToRepertoire, drillForgotten } from '../ipc/generated/commands';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import { toast, toastError } from '../widgets/toasts.svelte';
  import { lineParams } from './address';

  const { leaving, onchange }: { leaving: AfterGame; onchange: () => void } = $props();
  const { side, mine, theirs } = $derived(leaving);

  async function drill(line: MoveLine) {
    await drillForgotten({ ...line, moves: line.moves.slice(0, -1) });
    navigate('drill');
  }

  async function adopt(line: MoveLine) {
    toast(await addToRepertoire(side, line, true));
    onchange();
  }
</script>

{#if mine}
  <Button onclick={() => drill(mine).catch(toastError)}>Drill it</Button>
  <Button onclick={() => adopt(mine).catch(toastError)}>Adopt it</Button>
{:else if theirs}
  <Button onclick={() => navigate('analysis', { side, answer: 1, ...lineParams(theirs) })}>
    Add an answer
  </Button>
{/if}
