<script lang="ts">
  import BoardHeading from '../analysis/BoardHeading.svelte';
  import GameBoard from '../analysis/GameBoard.svelte';
  import BoardLoader from '../analysis/BoardLoader.svelte';
  import { route } from '../platform/navigation.svelte';

  const index = Number(route.params.index);
</script>

<BoardLoader subject={{ kind: 'game', game: { kind: 'series', index } }}>
  {#snippet children(session)}
    <GameBoard {session}>
      {#snippet heading()}
        <BoardHeading
          title="Game {index + 1} of the series"
          subtitle="{session.tag('White')} – {session.tag('Black')}"
        />
      {/snippet}
    </GameBoard>
  {/snippet}
</BoardLoader>
