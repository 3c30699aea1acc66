<!-- Who plays one side; pressed, it opens the chooser. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import PieceImage from '../board/PieceImage.svelte';
  import { sideName } from '../board/squares';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import OpponentChooser from '../opponents/OpponentChooser.svelte';
  import { describe, type Lineup } from '../opponents/ids';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';

  interface Props {
    side: PlayerSide;
    lineup: Lineup;
    opponent: OpponentId;
  }

  let { side, lineup, opponent = $bindable() }: Props = $props();
  let open = $state(false);
  const described = $derived(describe(opponent, lineup));
</script>

<button onclick={() => (open = true)}>
  <span class="visually-hidden">{sideName(side)}:</span>
  <span class="king"><PieceImage color={side} role="king" /></span>
  <span class="grow">
    <strong class="ellipsis">{described?.name}</strong>
    <span class="muted ellipsis">{described?.about}</span>
  </span>
  <ChevronDown size={20} aria-hidden="true" />
</button>

{#if open}
  <Dialog title="Who plays {sideName(side)}?" onclose={() => (open = false)}>
    <div class="stack choices"><OpponentChooser {lineup} bind:opponent /></div>
    {#snippet actions()}
      <Button variant="primary" onclick={() => (open = false)}>Done</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  button {
    position: relative;
    display: flex;
    align-items: center;
    gap: var(--space-3);
    min-width: 0;
    padding: var(--space-2) var(--space-3) var(--space-2) var(--space-2);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    text-align: left;
  }
  button:hover {
    background: var(--surface-2);
  }
  .king {
    flex: none;
    width: 44px;
    height: 44px;
    padding: 3px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--white-side) 80%, var(--accent));
  }
  strong {
    font-weight: 600;
  }
  .ellipsis {
    display: block;
  }
  /* One height for all the groups, so that their tabs stay under the pointer. */
  .choices {
    height: min(460px, 58vh);
    margin: calc(-1 * var(--space-1));
    padding: var(--space-1);
    overflow-y: auto;
  }
</style>
