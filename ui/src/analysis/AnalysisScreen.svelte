<!-- A board to look at a line. With a rival in the address, their games and odds are beside it. -->
<script lang="ts">
  import NotebookPen from '@lucide/svelte/icons/notebook-pen';
  import { route } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import { addLine, noteLine } from './adding';
  import { lineIn, sideIn } from './address';
  import { personIn } from '../opponents/address';
  import BoardHeading from './BoardHeading.svelte';
  import BoardLoader from './BoardLoader.svelte';
  import GameBoard from './GameBoard.svelte';

  const [line, side, person] = [lineIn(route.params), sideIn(route.params), personIn(route.params)];
  /** The line is one to which the repertoire has no answer. */
  const wantsAnswer = 'answer' in route.params;
</script>

<BoardLoader subject={{ kind: 'analysis', line }}>
  {#snippet children(session)}
    <GameBoard {session} {side} opponent={person} explores={person !== undefined || wantsAnswer}>
      {#snippet heading()}
        <BoardHeading
          title={wantsAnswer ? 'Play your answer' : 'Analysis'}
          subtitle={session.isSaved ? 'Saved in your library' : 'Trying moves saves nothing'}
        >
          {#if person?.kind === 'rival' && line.fen === null}
            <Button
              variant="quiet"
              icon={NotebookPen}
              label="Add this line to my notes"
              onclick={() => noteLine(session, person, side)}
            />
          {/if}
          {#if wantsAnswer}
            <Button
              variant="primary"
              disabled={session.node.side !== side}
              onclick={() => addLine(session, side)}
            >
              Add to repertoire
            </Button>
          {/if}
        </BoardHeading>
      {/snippet}
    </GameBoard>
  {/snippet}
</BoardLoader>
