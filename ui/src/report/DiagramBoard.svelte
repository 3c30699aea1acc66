<!-- A diagram with its arrows: the move played, the better one, and the refutation. -->
<script lang="ts">
  import Board from '../board/Board.svelte';
  import type { Diagram } from '../ipc/generated/Diagram';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';

  interface Props {
    diagram: Diagram;
    orientation?: PlayerSide;
    bare?: boolean;
  }

  const { diagram, orientation, bare = false }: Props = $props();
  const { fen, check, side, played, better, refutation } = $derived(diagram);
  const arrows = $derived([
    { uci: played.uci, color: better ? 'red' : 'blue' } as const,
    ...(better ? [{ uci: better.uci, color: 'green' } as const] : []),
    ...(refutation ? [{ uci: refutation.uci, color: 'yellow', weight: 0.35 } as const] : []),
  ]);
</script>

<Board
  {fen}
  {check}
  orientation={orientation ?? side}
  small={bare}
  arrows={bare ? [] : arrows}
  label="The position before {played.text}"
/>
