<script lang="ts">
  import BlindfoldReport from '../blindfold/BlindfoldReport.svelte';
  import type { GameResultView } from '../ipc/generated/GameResultView';
  import type { GameView } from '../ipc/generated/GameView';
  import type { Replay } from '../ipc/generated/Replay';
  import * as core from '../ipc/generated/commands';
  import GameReport from '../report/GameReport.svelte';
  import { navigate } from '../shell/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import PgnCard from './PgnCard.svelte';
  import ReplayTable from './ReplayTable.svelte';
  import { verdict } from './news';
  import type { GameSession } from './session.svelte';

  interface Props {
    session: GameSession;
    view: GameView;
    result: GameResultView;
    replay: Replay;
  }

  const { session, view, result, replay }: Props = $props();
  // Deriveds, so that a new view of the same game fetches no report again.
  const pgn = $derived(result.pgn);
  const gameId = $derived(result.gameId);
  const game = $derived({ kind: 'library' as const, id: gameId });
</script>

<div class="stack finished">
  <ReplayTable {replay} side={view.side} opponent={view.opponent}>
    {#snippet summary()}
      <section class="row result" aria-label="Result">
        <div class="words">
          <h2 tabindex="-1" {@attach (heading) => heading.focus({ preventScroll: true })}>
            {verdict(view)} <span class="muted">{result.score.replaceAll('1/2', '½')}</span>
          </h2>
          <p class="muted">{result.reason}</p>
        </div>
        <div class="row">
          <Button onclick={() => session.act(core.rematch(view.gameNumber))}>Rematch</Button>
          <Button onclick={() => navigate('play', { new: 1 })}>New game</Button>
        </div>
      </section>
    {/snippet}
  </ReplayTable>
  <div class="stack reports">
    <PgnCard {game} {pgn} {replay} />
    <BlindfoldReport {gameId} />
    <GameReport {game} side={view.side} opponent={view.opponent} />
  </div>
</div>

<style>
  .finished {
    --gap: var(--space-4);
    max-width: 1120px;
    margin: 0 auto;
    padding: clamp(0px, 5vw - 24px, 20px) clamp(0px, 5vw - 24px, 20px) var(--space-5);
  }
  .reports {
    padding: 0 clamp(0px, 32px - 5vw, 8px);
  }
  .result {
    flex: none;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-soft);
  }
  .words {
    flex: 1 1 100px;
  }
</style>
