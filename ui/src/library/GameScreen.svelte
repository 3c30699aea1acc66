<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { deleteGame, libraryRow, openGame } from '../ipc/generated/commands';
  import GameViewer from '../play/GameViewer.svelte';
  import { NewGameDraft } from '../play/draft.svelte';
  import { continueGame } from '../play/start';
  import { kept } from '../shell/kept';
  import { navigate, route } from '../shell/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { messageOf, toastError } from '../widgets/toasts.svelte';
  import { day, score } from './wording';

  const id = Number(route.params.id);
  const draft = kept(NewGameDraft);
  let deleting = $state(false);

  /** An imported game has no opponent here, so the new-game form asks for one. */
  async function playOn() {
    const { line, white, black } = (await openGame({ kind: 'library', id })).replay;
    draft.choose(line, `${white} – ${black}`);
    navigate('play', { new: 1 });
  }
</script>

{#await libraryRow(id)}
  <Loading />
{:then game}
  <Page
    title="{game.white} – {game.black}"
    subtitle={[score(game.result), day(game.date), game.opening].filter(Boolean).join(' · ')}
    back
    wide
  >
    {#snippet actions()}
      <Button
        variant="quiet"
        icon={Trash}
        label="Delete this game"
        onclick={() => (deleting = true)}
      />
    {/snippet}
    {#if game.result === '*'}
      <div class="row">
        <p class="grow muted">This game is not over.</p>
        <Button
          variant="primary"
          icon={Play}
          onclick={() => (game.opponent ? continueGame(id) : playOn().catch(toastError))}
        >
          Continue
        </Button>
      </div>
    {/if}
    <GameViewer game={{ kind: 'library', id }} />
  </Page>
{:catch error}
  <Page title="Game" back><Notice tone="danger">{messageOf(error)}</Notice></Page>
{/await}

{#if deleting}
  <Confirm
    title="Delete this game?"
    message="It leaves the library for good."
    action="Delete"
    onconfirm={() => deleteGame(id).then(() => navigate('library'), toastError)}
    onclose={() => (deleting = false)}
  />
{/if}
