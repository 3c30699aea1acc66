<!-- A board on which to find a better move. -->
<script lang="ts">
  import Board from '../board/Board.svelte';
  import BoardWithText from '../board/BoardWithText.svelte';
  import TypedMove from '../input/TypedMove.svelte';
  import type { Diagram } from '../ipc/generated/Diagram';
  import { playable } from '../ipc/generated/commands';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import RetryNotice from './RetryNotice.svelte';
  import { PositionRetry } from './retry.svelte';

  const { diagram, onreveal }: { diagram: Diagram; onreveal: () => void } = $props();
  const { fen, check, side } = $derived(diagram);
  const retrying = $derived(new PositionRetry(diagram));
  const position = new LiveQuery(() => playable({ fen, moves: [] }));
  const onmove = (uci: string) => retrying.judge(uci);
</script>

<BoardWithText>
  {#snippet board()}
    <Board {fen} {check} orientation={side} legalMoves={position.value?.legalMoves} {onmove} />
  {/snippet}
  <RetryNotice {retrying} {onreveal} />
  <TypedMove {fen} {onmove} />
</BoardWithText>
