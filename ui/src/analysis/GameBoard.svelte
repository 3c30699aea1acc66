<!-- A game on the board with its review, and beneath it the PGN and the reports. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import BlindfoldReport from '../blindfold/BlindfoldReport.svelte';
  import { opposite } from '../board/squares';
  import PgnCard from '../game/PgnCard.svelte';
  import type { GameRef } from '../ipc/generated/GameRef';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import { reviewDeeper, reviewGame } from '../ipc/generated/commands';
  import { ReportTask } from '../jobs/reportTask.svelte';
  import { typicalOpponent } from '../opponents/typical';
  import { replaceAddress } from '../platform/navigation.svelte';
  import GameReport from '../report/GameReport.svelte';
  import AnalysisBoard from './AnalysisBoard.svelte';
  import type { BoardSession } from './session.svelte';
  import ReviewSummary from './ReviewSummary.svelte';

  interface Props {
    session: BoardSession;
    heading: Snippet;
    side?: PlayerSide;
    opponent?: OpponentId;
    explores?: boolean;
  }

  const { session, heading, side, opponent, explores }: Props = $props();
  const { sheet } = $derived(session);
  const near = $derived(side ?? sheet.side ?? 'white');
  /** As text, so that an edit that leaves the game as it was played starts no review again. */
  const reviewed = $derived(
    sheet.subject.kind === 'game' && sheet.isRecord && !session.correcting
      ? JSON.stringify([
          sheet.subject.game,
          sheet.tags,
          session.mainLine.map((id) => sheet.nodes[id]?.uci),
        ])
      : undefined,
  );
  const game: GameRef | undefined = $derived(reviewed && JSON.parse(reviewed)[0]);
  let deepened = $state<string>();
  const reviewing = new ReportTask(
    (job) => game && (deepened === reviewed ? reviewDeeper : reviewGame)(job, game),
  );
  function show(plies: number) {
    session.go(session.mainLine[plies]);
    document.querySelector('h1')?.scrollIntoView({ block: 'end' });
  }
  const review = $derived(reviewing.value?.report.data);
  const rating = $derived(sheet.ratings[opposite(near)]);
  const typical = $derived(rating && typicalOpponent(rating.value, rating.pool));
  // A scoresheet enters the library at its first move, and leaves it with its last. Back must follow.
  // svelte-ignore state_referenced_locally (it is compared with what was first opened)
  let addressed = JSON.stringify(sheet.subject);
  $effect(() => {
    const { subject } = sheet;
    if (JSON.stringify(subject) === addressed) return;
    addressed = JSON.stringify(subject);
    if (subject.kind === 'scoresheet') replaceAddress('scoresheet', { side: subject.side });
    else if (subject.kind === 'pairing') replaceAddress('scoresheet', { next: 1 });
    else if (subject.kind === 'game' && subject.game.kind === 'library')
      replaceAddress('game', { id: subject.game.id });
  });
</script>

{#snippet summary(verdict?: Snippet)}
  <ReviewSummary
    {session}
    {reviewing}
    {verdict}
    id={game?.kind === 'library' ? game.id : undefined}
  />
{/snippet}

<AnalysisBoard
  summary={game && session.mainLine.length > 1 ? summary : undefined}
  {session}
  {heading}
  {explores}
  side={near}
  opponent={opponent ?? sheet.opponent ?? typical}
  graded={game && session.mainLine.length > 1 ? (review?.moves ?? reviewing.moves) : undefined}
  reviewer={review?.engine}
/>
<div class="stack reports">
  <PgnCard {sheet} />
  {#if game}
    {#if game.kind === 'library'}<BlindfoldReport
        gameId={game.id}
        isReviewing={!reviewing.value && !reviewing.error}
      />{/if}
    <GameReport
      {game}
      {reviewing}
      side={sheet.side}
      onshow={show}
      ondeepen={() => (deepened = reviewed)}
    />
  {/if}
</div>

<style>
  .reports {
    max-width: 1120px;
    margin: 0 auto;
    padding: var(--space-2) clamp(8px, 2vw, 20px) var(--space-5);
  }
</style>
