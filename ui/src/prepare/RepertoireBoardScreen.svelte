<!-- A repertoire on the board. The address's moves are added if they are new, and shown. -->
<script lang="ts">
  import AnalysisBoard from '../analysis/AnalysisBoard.svelte';
  import BoardHeading from '../analysis/BoardHeading.svelte';
  import BoardLoader from '../analysis/BoardLoader.svelte';
  import { lineIn, rivalIn, sideIn } from '../analysis/address';
  import { explorerState } from '../analysis/explorer.svelte';
  import { ROOT } from '../analysis/tree';
  import { opposite } from '../board/squares';
  import { route } from '../platform/navigation.svelte';
  import { capitalised } from '../report/wording';

  const [{ moves }, side] = [lineIn(route.params), sideIn(route.params)];
  const rival = rivalIn(route.params);

  if (rival) Object.assign(explorerState(), { scope: rival, side: opposite(side) });
</script>

<BoardLoader
  subject={{ kind: 'repertoire', side }}
  prepare={(session) => session.play(moves, ROOT, moves.length)}
>
  {#snippet children(session)}
    <AnalysisBoard {session} {side} opponent={rival}>
      {#snippet heading()}
        <BoardHeading
          title="My repertoire as {capitalised(side)}"
          subtitle="Each move that you make is added to it"
        />
      {/snippet}
    </AnalysisBoard>
  {/snippet}
</BoardLoader>
