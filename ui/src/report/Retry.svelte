<!-- A board on which to find a better move. -->
<script lang="ts">
  import TypedMove from '../analysis/TypedMove.svelte';
  import Board from '../board/Board.svelte';
  import type { Diagram } from '../ipc/generated/Diagram';
  import { playable } from '../ipc/generated/commands';
  import { Latest } from '../widgets/latest.svelte';
  import Beside from './Beside.svelte';
  import RetryNotice from './RetryNotice.svelte';
  import { Retrying } from './retrying.svelte';

  const { diagram, onreveal }: { diagram: Diagram; onreveal: () => void } = $props();
  const { fen, check, side } = $derived(diagram);
  const retrying = $derived(new Retrying(diagram));
  const position = new Latest(() => playable({ fen, moves: [] }));
  const onmove = (uci: string) => retrying.judge(uci);
</script>

<Beside>
  {#snippet board()}
    <Board {fen} {check} orientation={side} legalMoves={position.value?.legalMoves} {onmove} />
  {/snippet}
  <RetryNotice {retrying} {onreveal} />
  <TypedMove {fen} {onmove} />
</Beside>
