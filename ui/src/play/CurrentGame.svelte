<script lang="ts">
  import { newsBetween } from '../game/announcements';
  import { GameSession } from '../game/session.svelte';
  import { prepareSounds, signal } from '../game/sounds';
  import type { GameView } from '../ipc/generated/GameView';
  import { announce, announcement } from '../voice/voice.svelte';
  import Loading from '../widgets/Loading.svelte';
  import FinishedGame from './FinishedGame.svelte';
  import LiveGame from './LiveGame.svelte';
  import NewGame from './NewGame.svelte';

  const SETTLING_MS = 600;

  const session = new GameSession();
  const view = $derived(session.view);
  let told: GameView | null | undefined;

  announcement().text = '';

  $effect(() => {
    const settled = setTimeout(prepareSounds, SETTLING_MS);
    return () => clearTimeout(settled);
  });

  $effect(() => {
    const before = told;
    told = view;
    const news = before && view && newsBetween(before, view);
    if (!news) return;
    signal(news.sound);
    announce(news.words, before.board.kind === 'blind');
  });
</script>

<p class="visually-hidden" aria-live="polite">{announcement().text}</p>
{#if view === undefined}
  <Loading />
{:else if view === null}
  <NewGame problem={session.error} />
{:else}
  <h1 class="visually-hidden">Game against {view.opponentName}</h1>
  {#key view.gameNumber}
    {#if view.result && view.board.kind === 'sighted'}
      <FinishedGame {session} {view} result={view.result} />
    {:else}
      <LiveGame {session} {view} />
    {/if}
  {/key}
{/if}
