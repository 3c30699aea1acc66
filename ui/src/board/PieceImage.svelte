<!-- One piece of the board's set, as large as its parent. -->
<script lang="ts">
  import type { Color, Role } from '@lichess-org/chessground/types';
  import './board.css';

  const { color, role }: { color: Color; role: Role } = $props();
</script>

<span class="cg-wrap" aria-hidden="true"><piece class="{color} {role}"></piece></span>

<style>
  span,
  span piece {
    width: 100%;
    height: 100%;
    will-change: auto;
  }
</style>
