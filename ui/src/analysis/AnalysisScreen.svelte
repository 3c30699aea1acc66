<!-- A fresh analysis from a line. With a rival in the address, their games and odds are beside it. -->
<script lang="ts">
  import { opposite } from '../board/squares';
  import { kept } from '../shell/kept';
  import { route } from '../shell/navigation.svelte';
  import BoardHeading from './BoardHeading.svelte';
  import GameBoard from './GameBoard.svelte';
  import Opened from './Opened.svelte';
  import { lineIn, rivalIn, sideIn } from './address';
  import { Exploring } from './exploring.svelte';

  const [line, side] = [lineIn(route.params), sideIn(route.params)];
  const rival = rivalIn(route.params);

  if (rival) Object.assign(kept(Exploring), { scope: rival, side: opposite(side) });
</script>

<Opened subject={{ kind: 'analysis', line }}>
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
</Opened>
