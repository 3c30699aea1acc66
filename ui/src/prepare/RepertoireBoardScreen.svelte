<!-- A repertoire on the board. The address's moves are added if they are new, and shown. -->
<script lang="ts">
  import AnalysisBoard from '../analysis/AnalysisBoard.svelte';
  import BoardHeading from '../analysis/BoardHeading.svelte';
  import Opened from '../analysis/Opened.svelte';
  import { lineIn, rivalIn, sideIn } from '../analysis/address';
  import { Exploring } from '../analysis/exploring.svelte';
  import { ROOT } from '../analysis/tree';
  import { opposite } from '../board/squares';
  import { capitalised } from '../report/wording';
  import { kept } from '../shell/kept';
  import { route } from '../shell/navigation.svelte';

  const [{ moves }, side] = [lineIn(route.params), sideIn(route.params)];
  const rival = rivalIn(route.params);

  if (rival) Object.assign(kept(Exploring), { scope: rival, side: opposite(side) });
</script>

<Opened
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
</Opened>
