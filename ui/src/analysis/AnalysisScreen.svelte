<!-- A fresh analysis from a line. With a rival in the address, their games and odds are beside it. -->
<script lang="ts">
  import { opposite } from '../board/squares';
  import { route } from '../platform/navigation.svelte';
  import BoardHeading from './BoardHeading.svelte';
  import GameBoard from './GameBoard.svelte';
  import BoardLoader from './BoardLoader.svelte';
  import { lineIn, rivalIn, sideIn } from './address';
  import { explorerState } from './explorer.svelte';

  const [line, side] = [lineIn(route.params), sideIn(route.params)];
  const rival = rivalIn(route.params);

  if (rival) Object.assign(explorerState(), { scope: rival, side: opposite(side) });
</script>

<BoardLoader subject={{ kind: 'analysis', line }}>
  {#snippet children(session)}
    <GameBoard {session} {side} opponent={rival} explores={rival !== undefined}>
      {#snippet heading()}
        <BoardHeading
          title="Analysis"
          subtitle={session.sheet.subject.kind === 'game'
            ? 'Saved in your library'
            : 'Saved to your library once you change it'}
        />
      {/snippet}
    </GameBoard>
  {/snippet}
</BoardLoader>
