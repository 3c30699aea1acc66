<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import Percent from '@lucide/svelte/icons/percent';
  import { innerHeight } from 'svelte/reactivity/window';
  import BlindBoard from '../blindfold/BlindBoard.svelte';
  import BlindTools from '../blindfold/BlindTools.svelte';
  import PocketMode from '../blindfold/PocketMode.svelte';
  import QuizDialog from '../blindfold/QuizDialog.svelte';
  import Board from '../board/Board.svelte';
  import { opposite, type Arrow } from '../board/squares';
  import { chosenBlindfold } from '../game/blindfold';
  import GameLayout from '../game/GameLayout.svelte';
  import MoveList from '../game/MoveList.svelte';
  import PlayerBar from '../game/PlayerBar.svelte';
  import StepTools from '../game/StepTools.svelte';
  import { movesOf, numbered } from '../game/announcements';
  import type { GameSession } from '../game/session.svelte';
  import { signal } from '../game/sounds';
  import { MoveCursor } from '../game/cursor.svelte';
  import EntryFeedback from '../input/EntryFeedback.svelte';
  import MoveInput from '../input/MoveInput.svelte';
  import { MoveEntry } from '../input/entry.svelte';
  import type { GameView } from '../ipc/generated/GameView';
  import type { MoveHint } from '../ipc/generated/MoveHint';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import * as core from '../ipc/generated/commands';
  import ListenerNotice from '../listening/ListenerNotice.svelte';
  import { Listener } from '../listening/listener.svelte';
  import { detailOf } from '../opponents/detail';
  import { hasOwnOdds } from '../opponents/ids';
  import LikelyMoves from '../opponents/LikelyMoves.svelte';
  import { Odds, firstPlies } from '../opponents/odds.svelte';
  import { keepAwake } from '../platform/awake';
  import { tabs } from '../platform/navigation.svelte';
  import LiveGrade from '../report/LiveGrade.svelte';
  import { settings } from '../settings/settings.svelte';
  import { announce, voice, wantsSpeech } from '../voice/voice.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Spinner from '../widgets/Spinner.svelte';
  import ToolButton from '../widgets/ToolButton.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import Clock from './Clock.svelte';
  import GameActions from './GameActions.svelte';
  import StatusLine from './StatusLine.svelte';
  import { describeFollowing } from './following';

  const { session, view }: { session: GameSession; view: GameView } = $props();

  let flipped = $state(false);
  let showsOdds = $state(false);
  let peeked = $state<string>();
  const blind = $derived(view.board.kind === 'blind' ? view.board : undefined);
  const sighted = $derived(view.board.kind === 'sighted' ? view.board : undefined);
  const moves = $derived(movesOf(view));
  const plies = $derived(moves.length);
  const near = $derived(flipped ? opposite(view.side) : view.side);
  const myTurn = $derived(view.toMove === view.side);
  /** Changes whenever what was said of the position may no longer be true or wanted. */
  const moment = $derived(`${plies} ${view.board.kind}`);
  let hintedAt = $state<string>();

  // svelte-ignore state_referenced_locally (one session lasts as long as this component)
  const entry = new MoveEntry(session);
  const listener = new Listener({
    topic: () => ({ kind: 'currentGame' }),
    onheard: (words) => entry.send(words),
  });
  const cursor = new MoveCursor(() => plies);
  const position = $derived(sighted?.replay.positions[cursor.index]);
  const odds = new Odds(() =>
    sighted && showsOdds
      ? { opponent: view.opponent, line: firstPlies(sighted.replay.line, cursor.index) }
      : undefined,
  );
  const oddsOf = $derived(
    hasOwnOdds(view.opponent) ? view.opponentName : `a ${view.opponentRating} player`,
  );
  const wantsHints = $derived(hintedAt === moment && cursor.atEnd);
  const hints = new LiveQuery(() =>
    wantsHints ? Promise.all([core.hint('engine'), core.hint('strongerHuman')]) : undefined,
  );
  const hintColor = (index: number) => (index === 0 ? 'green' : 'yellow');
  const hintArrow = ({ suggestion }: MoveHint, index: number): Arrow => ({
    uci: suggestion.uci,
    color: hintColor(index),
    weight: 0.8 - 0.5 * index,
  });

  // A player who can neither see nor hear the last move could not go on.
  const unheard = $derived(voice.missing || !wantsSpeech(true));
  const listed = $derived(blind ? settings.blindfoldMoveList : 'whole');
  const lastMove = $derived(listed !== 'hidden' || unheard ? moves.at(-1) : undefined);

  $effect.pre(() => {
    void moment;
    entry.outcome = undefined;
    hintedAt = undefined;
    cursor.go(Infinity);
  });

  $effect(() => {
    tabs().away = true;
    return () => (tabs().away = false);
  });

  // A screen that nobody touches would go dark, and the game would wait.
  $effect(() => (listener.ready && listener.handsFree ? keepAwake() : undefined));

  function pocket() {
    [listener.handsBusy, listener.paused] = [true, false];
  }

  function toggleBlindfold() {
    settings.blindfold = !blind;
    return session.act(core.setBlindfold(blind ? null : chosenBlindfold()));
  }

  function warnOfTime(seconds: number) {
    signal('lowTime');
    announce(`${seconds} seconds left.`, !!blind);
  }
</script>

{#snippet player(side: PlayerSide)}
  {const mine = $derived(side === view.side)}
  <PlayerBar
    {side}
    name={mine ? view.player : view.opponentName}
    detail={mine ? undefined : detailOf(view.opponent, view.opponentRating)}
    {position}
  >
    {#if view.clocks}<Clock
        clocks={view.clocks}
        {side}
        onlow={mine ? warnOfTime : undefined}
      />{/if}
  </PlayerBar>
{/snippet}

<GameLayout fill>
  {#snippet top()}{@render player(opposite(near))}{/snippet}
  {#snippet bottom()}{@render player(near)}{/snippet}

  {#snippet board()}
    {#if blind}
      <BlindBoard {blind} {peeked} {entry} {lastMove} orientation={near} />
    {:else if sighted && position}
      <Board
        fen={position.fen}
        lastMove={position.lastMove}
        check={position.check}
        orientation={near}
        arrows={[...odds.arrows, ...(hints.value ?? []).map(hintArrow)]}
        legalMoves={cursor.atEnd ? sighted.legalMoves : []}
        premover={settings.premoves && cursor.atEnd ? view.side : undefined}
        onmove={(uci) => session.act(core.playMove(uci))}
        label={cursor.atEnd
          ? `Chessboard. ${sighted.description}`
          : 'Chessboard, at an earlier move'}
      />
    {/if}
  {/snippet}

  {#snippet panel(beside)}
    {const folded = $derived(!beside || (innerHeight.current ?? 0) < 560)}
    {#snippet actions()}
      <GameActions
        {session}
        {view}
        {entry}
        {folded}
        onflip={() => (flipped = !flipped)}
        onpocket={pocket}
      />
    {/snippet}

    {#if view.problem}<Notice tone="warn">{view.problem}</Notice>{/if}
    {const cramped = $derived(!!blind && !beside && (innerHeight.current ?? 0) < 700)}
    {#if listed === 'whole'}
      <MoveList
        {moves}
        columns={beside}
        cursor={sighted && cursor}
        advice={blind
          ? 'Enter a move such as Nf3 or g1f3, then confirm it. Hold Peek to see the position.'
          : 'Drag or tap a piece, or type your move.'}
      />
    {:else}
      <div class={beside ? 'grow' : 'room-for-messages'}></div>
    {/if}
    {#if sighted && settings.liveGrades}
      <!-- Until the player has a move to take back, their side's moves were all given. -->
      <LiveGrade
        replay={view.canTakeBack ? sighted.replay : { ...sighted.replay, moves: [] }}
        side={view.side}
      />
    {/if}
    {#if view.following && cursor.atEnd && !cramped}
      {const source = $derived(describeFollowing(view.following))}
      <p
        class={['muted following', blind && !beside && 'ellipsis']}
        title={source}
        data-testid="following"
      >
        {source}
      </p>
    {/if}
    {#if sighted && showsOdds}<LikelyMoves {odds} player={oddsOf} />{/if}
    <ListenerNotice {listener} />
    <StatusLine floats={folded}>
      {#snippet messages()}
        {#if !blind?.quiz}<EntryFeedback {session} {view} {entry} />{/if}
      {/snippet}
      {#if wantsHints && hints.value}
        <p class="hints">
          {#each hints.value as { adviser, suggestion }, index (index)}
            <span class="hint {hintColor(index)}">
              {adviser} plays <strong>{suggestion.san}</strong>
            </span>
          {/each}
        </p>
      {:else if wantsHints}
        {hints.error ?? 'Looking for a hint…'}
      {:else}
        <span class="grow ellipsis turn">
          {#if !cursor.atEnd}Looking at an earlier move{:else if myTurn}Your move{:else if view.toMove}{view.opponentName}
            is thinking{:else}Paused{/if}
        </span>
        {#if view.toMove && !myTurn}<Spinner />{/if}
        {#if blind && lastMove}<strong class="last" data-testid="last-move">
            {numbered(lastMove)}
          </strong>{/if}
      {/if}
    </StatusLine>
    <MoveInput
      {entry}
      {listener}
      offersKeypad={!!blind}
      tall={!beside && blind?.setting.stage === 'noBoard'}
    />
    <div class="toolbar">
      <ToolButton
        icon={EyeOff}
        label="Blindfold"
        aria-pressed={!!blind}
        onclick={toggleBlindfold}
      />
      {#if blind}
        <BlindTools {session} {entry} {blind} side={view.side} bind:peeked />
      {:else}
        <ToolButton
          icon={Lightbulb}
          label="Hint"
          disabled={!myTurn || !cursor.atEnd}
          aria-pressed={wantsHints}
          onclick={() => (hintedAt = wantsHints ? undefined : moment)}
        />
        <ToolButton
          icon={Percent}
          label="Odds"
          aria-pressed={showsOdds}
          onclick={() => (showsOdds = !showsOdds)}
        />
        <StepTools {cursor} />
      {/if}
      {#if folded}{@render actions()}{/if}
    </div>
    {#if !folded}{@render actions()}{/if}
  {/snippet}
</GameLayout>

{#if listener.handsBusy}
  <PocketMode {listener} onleave={() => (listener.handsBusy = false)} />
{:else if blind?.quiz}
  <QuizDialog {session} {view} {blind} quiz={blind.quiz} {entry} {listener} orientation={near} />
{/if}

<style>
  .turn {
    font-weight: 550;
  }
  .room-for-messages {
    height: var(--target);
  }
  .following {
    flex: none;
    padding: 0 var(--space-1);
    font-size: var(--text-xs);
  }
  .last {
    font-size: var(--text-lg);
  }
  .hints {
    padding: var(--space-1) 0;
  }
  .hint {
    display: block;
    padding-left: var(--space-2);
    border-left: 4px solid var(--good);
  }
  .yellow {
    border-color: var(--warn);
  }
</style>
