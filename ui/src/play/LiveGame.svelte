<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import Percent from '@lucide/svelte/icons/percent';
  import { innerHeight } from 'svelte/reactivity/window';
  import BlindBoard from '../blindfold/BlindBoard.svelte';
  import BlindTools from '../blindfold/BlindTools.svelte';
  import Pocket from '../blindfold/Pocket.svelte';
  import QuizDialog from '../blindfold/QuizDialog.svelte';
  import { chosenBlindfold } from '../blindfold/setting';
  import { announce, voice, wantsSpeech } from '../blindfold/voice.svelte';
  import Board from '../board/Board.svelte';
  import { opposite, type Arrow } from '../board/squares';
  import type { GameView } from '../ipc/generated/GameView';
  import type { MoveHint } from '../ipc/generated/MoveHint';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import * as core from '../ipc/generated/commands';
  import Doubt from '../listening/Doubt.svelte';
  import { Listener } from '../listening/listener.svelte';
  import { detailOf } from '../opponents/detail';
  import { hasOwnOdds } from '../opponents/ids';
  import LiveGrade from '../report/LiveGrade.svelte';
  import { settings } from '../settings/settings.svelte';
  import { keepAwake } from '../shell/awake';
  import { tabs } from '../shell/navigation.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Spinner from '../widgets/Spinner.svelte';
  import Tool from '../widgets/Tool.svelte';
  import { Latest } from '../widgets/latest.svelte';
  import Clock from './Clock.svelte';
  import Dialogue from './Dialogue.svelte';
  import GameActions from './GameActions.svelte';
  import GameTable from './GameTable.svelte';
  import LikelyMoves from './LikelyMoves.svelte';
  import MoveInput from './MoveInput.svelte';
  import MoveList from './MoveList.svelte';
  import PlayerBar from './PlayerBar.svelte';
  import StatusLine from './StatusLine.svelte';
  import StepTools from './StepTools.svelte';
  import { MoveEntry } from './entry.svelte';
  import { describeFollowing } from './following';
  import { movesOf, numbered } from './news';
  import { Odds, firstPlies } from './odds.svelte';
  import type { GameSession } from './session.svelte';
  import { signal } from './sounds';
  import { Stepping } from './stepping.svelte';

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
  const stepping = new Stepping(() => plies);
  const position = $derived(sighted?.replay.positions[stepping.index]);
  const odds = new Odds(() =>
    sighted && showsOdds
      ? { opponent: view.opponent, line: firstPlies(sighted.replay.line, stepping.index) }
      : undefined,
  );
  const oddsOf = $derived(
    hasOwnOdds(view.opponent) ? view.opponentName : `a ${view.opponentRating} player`,
  );
  const wantsHints = $derived(hintedAt === moment && stepping.atEnd);
  const hints = new Latest(() =>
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
    stepping.go(Infinity);
  });

  $effect(() => {
    tabs.away = true;
    return () => (tabs.away = false);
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

<GameTable fill>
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
        legalMoves={stepping.atEnd ? sighted.legalMoves : []}
        premover={settings.premoves && stepping.atEnd ? view.side : undefined}
        onmove={(uci) => session.act(core.playMove(uci))}
        label={stepping.atEnd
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
        stepping={sighted && stepping}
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
    {#if view.following && stepping.atEnd && !cramped}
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
    <Doubt {listener} />
    <StatusLine floats={folded}>
      {#snippet messages()}
        {#if !blind?.quiz}<Dialogue {session} {view} {entry} />{/if}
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
          {#if !stepping.atEnd}Looking at an earlier move{:else if myTurn}Your move{:else if view.toMove}{view.opponentName}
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
      <Tool icon={EyeOff} label="Blindfold" aria-pressed={!!blind} onclick={toggleBlindfold} />
      {#if blind}
        <BlindTools {session} {entry} {blind} side={view.side} bind:peeked />
      {:else}
        <Tool
          icon={Lightbulb}
          label="Hint"
          disabled={!myTurn || !stepping.atEnd}
          aria-pressed={wantsHints}
          onclick={() => (hintedAt = wantsHints ? undefined : moment)}
        />
        <Tool
          icon={Percent}
          label="Odds"
          aria-pressed={showsOdds}
          onclick={() => (showsOdds = !showsOdds)}
        />
        <StepTools {stepping} />
      {/if}
      {#if folded}{@render actions()}{/if}
    </div>
    {#if !folded}{@render actions()}{/if}
  {/snippet}
</GameTable>

{#if listener.handsBusy}
  <Pocket {listener} onleave={() => (listener.handsBusy = false)} />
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
