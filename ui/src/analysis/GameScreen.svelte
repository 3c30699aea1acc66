<!-- A game of the library, of the reference or of a rival. It opens at the address's position or ply, or else at its end. -->
<script lang="ts">
  import Save from '@lucide/svelte/icons/save';
  import Copy from '@lucide/svelte/icons/copy';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { newGameDraft } from '../game/draft.svelte';
  import { continueGame } from '../game/start';
  import { copyReferenceGame, deleteGame } from '../ipc/generated/commands';
  import { score } from '../library/wording';
  import { navigate, route } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import { copyText } from '../widgets/clipboard';
  import { toast, toastError } from '../widgets/toasts.svelte';
  import BoardHeading from './BoardHeading.svelte';
  import GameBoard from './GameBoard.svelte';
  import BoardLoader from './BoardLoader.svelte';
  import type { BoardSession } from './session.svelte';
  import { findPosition, lineTo, openingOf } from './tree';
  import type { GameRef } from '../ipc/generated/GameRef';
  import { sideIn } from './address';
  import { personIn } from '../opponents/address';

  const { fen, ply } = route.params;
  const id = Number(route.params.id);
  const person = personIn(route.params);
  const game: GameRef = person
    ? { kind: 'theirs', opponent: person, key: Number(route.params.key) }
    : { kind: route.screen === 'reference-game' ? 'reference' : 'library', id };
  const draft = newGameDraft();
  let deleting = $state(false);

  function place(session: BoardSession) {
    if (fen) session.go(findPosition(session.sheet.nodes, fen));
    if (ply) session.go(session.mainLine[Number(ply) + 1]);
  }

  function titleOf(session: BoardSession) {
    const [white, black] = [session.tag('White'), session.tag('Black')];
    return white || black ? `${white || '?'} – ${black || '?'}` : session.tag('Event') || 'Game';
  }

  function subtitleOf(session: BoardSession) {
    const opening = openingOf(session.sheet.nodes, session.mainLine);
    const date = session
      .tag('Date')
      .replace(/\.?\?+/g, '')
      .replaceAll('.', '-');
    return [session.sheet.isRecord && score(session.tag('Result')), date, opening]
      .filter(Boolean)
      .join(' · ');
  }

  const keep = () => copyReferenceGame(id).then(() => toast('The game is in your library'));

  /** An imported game has no opponent here, so the new-game form asks for one. */
  function playOn(session: BoardSession) {
    if (session.sheet.opponent) return continueGame(id);
    draft.choose(lineTo(session.sheet.nodes, session.mainLine.at(-1) ?? 0), titleOf(session));
    navigate('play', { new: 1 });
  }
</script>

<BoardLoader subject={{ kind: 'game', game }} prepare={place}>
  {#snippet children(session)}
    <GameBoard
      {session}
      opponent={person}
      side={route.params.side ? sideIn(route.params) : undefined}
    >
      {#snippet heading()}
        <BoardHeading title={titleOf(session)} subtitle={subtitleOf(session)}>
          {#if game.kind !== 'library'}
            <Button
              variant="quiet"
              icon={Copy}
              label="Copy PGN"
              onclick={() => copyText(session.sheet.pgn, 'PGN')}
            />
            {#if game.kind === 'reference'}<Button
                variant="quiet"
                icon={Save}
                label="Copy to my library"
                onclick={() => keep().catch(toastError)}
              />{/if}
          {:else if session.correcting}
            <Button variant="primary" onclick={() => (session.correcting = false)}>
              Done correcting
            </Button>
          {:else}
            {#if session.tag('CutAtPly') === String(session.mainLine.length - 1)}
              <Button variant="primary" onclick={() => navigate('mend', { id })}>Mend</Button>
            {:else if session.sheet.isRecord && ['', '*'].includes(session.tag('Result'))}
              <Button variant="primary" onclick={() => playOn(session)}>Continue</Button>
            {/if}
            <Button
              variant="quiet"
              icon={Copy}
              label="Copy PGN"
              onclick={() => copyText(session.sheet.pgn, 'PGN')}
            />
            <Button
              variant="quiet"
              icon={Trash}
              label="Delete this game"
              onclick={() => (deleting = true)}
            />
          {/if}
        </BoardHeading>
      {/snippet}
    </GameBoard>
  {/snippet}
</BoardLoader>

{#if deleting}
  <Confirm
    title="Delete this game?"
    message="It waits in the bin for 30 days."
    action="Delete"
    onconfirm={() => deleteGame(id).then(() => navigate('library'), toastError)}
    onclose={() => (deleting = false)}
  />
{/if}
