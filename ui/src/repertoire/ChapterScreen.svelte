<!-- A chapter on the board, with the owner's real score in the position. -->
<script lang="ts">
  import AnalysisBoard from '../analysis/AnalysisBoard.svelte';
  import BoardHeading from '../analysis/BoardHeading.svelte';
  import BoardLoader from '../analysis/BoardLoader.svelte';
  import { route } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import OwnScore from './OwnScore.svelte';

  const id = Number(route.params.id);
</script>

<BoardLoader subject={{ kind: 'chapter', id }} prepare={(session) => session.go(0)}>
  {#snippet children(session)}
    {const side = $derived(session.sheet.side ?? 'white')}
    <AnalysisBoard {session} {side}>
      {#snippet heading()}
        <OwnScore fen={session.node.fen} {side}>
          {#snippet children(score)}
            <BoardHeading
              title={session.sheet.chapter ?? ''}
              subtitle={session.node.isTried
                ? 'This line is only tried'
                : (score ?? 'Trying moves changes nothing')}
            >
              {#if session.node.isTried}
                <Button variant="primary" onclick={() => session.edit({ kind: 'keep' })}>
                  Keep this line
                </Button>
              {/if}
            </BoardHeading>
          {/snippet}
        </OwnScore>
      {/snippet}
    </AnalysisBoard>
  {/snippet}
</BoardLoader>
