<!-- Entering a game from its scoresheet: the tags, then the moves by board, keypad or typing. -->
<script lang="ts">
  import Tags from '@lucide/svelte/icons/tags';
  import { navigate, route } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import BoardHeading from './BoardHeading.svelte';
  import GameBoard from './GameBoard.svelte';
  import BoardLoader from './BoardLoader.svelte';
  import TagsDialog from './TagsDialog.svelte';
  import { sideIn } from './address';
  import type { BoardSession } from './session.svelte';

  let tagging = $state(true);

  function finish({ sheet: { subject } }: BoardSession) {
    if (subject.kind === 'game' && subject.game.kind === 'library')
      navigate('game', { id: subject.game.id });
    else navigate('library');
  }
</script>

<BoardLoader
  subject={route.params.next
    ? { kind: 'pairing' }
    : { kind: 'scoresheet', side: sideIn(route.params) }}
  prepare={(session) => (session.correcting = true)}
>
  {#snippet children(session)}
    <GameBoard {session}>
      {#snippet heading()}
        <BoardHeading
          title="{session.tag('White') || 'White'} – {session.tag('Black') || 'Black'}"
          subtitle="Each move is saved as you enter it"
        >
          <Button variant="quiet" icon={Tags} label="Edit tags" onclick={() => (tagging = true)} />
          <Button variant="primary" onclick={() => finish(session)}>Done</Button>
        </BoardHeading>
      {/snippet}
    </GameBoard>
    {#if tagging}<TagsDialog {session} onclose={() => (tagging = false)} />{/if}
  {/snippet}
</BoardLoader>
