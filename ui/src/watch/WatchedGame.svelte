<script lang="ts">
  import ArrowUpDown from '@lucide/svelte/icons/arrow-up-down';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Hand from '@lucide/svelte/icons/hand';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import Plus from '@lucide/svelte/icons/plus';
  import Board from '../board/Board.svelte';
  import { opposite } from '../board/squares';
  import GameLayout from '../game/GameLayout.svelte';
  import MoveList from '../game/MoveList.svelte';
  import PlayerBar from '../game/PlayerBar.svelte';
  import { moveInWords, soundOf } from '../game/announcements';
  import { signal } from '../game/sounds';
  import { MoveCursor } from '../game/cursor.svelte';
  import { formatClock } from '../game/time';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { WatchView } from '../ipc/generated/WatchView';
  import { Task } from '../ipc/task.svelte';
  import { detailOf } from '../opponents/detail';
  import { firstPlies } from '../opponents/odds.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import { settings } from '../settings/settings.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import Spinner from '../widgets/Spinner.svelte';
  import ToolButton from '../widgets/ToolButton.svelte';
  import TakeOverDialog from './TakeOverDialog.svelte';
  import WatchResultLine from './WatchResultLine.svelte';
  import type { WatchSession } from './session.svelte';

  const { session, view }: { session: WatchSession; view: WatchView } = $props();

  const PACES = [
    { value: 'slow', label: 'Slow' },
    { value: 'human', label: 'Human' },
    { value: 'fast', label: 'Fast' },
    { value: 'instant', label: 'Instant' },
  ] as const;

  // svelte-ignore state_referenced_locally (one session lasts as long as this component)
  const { playback } = session;
  const near = $derived(playback.near);
  let takesOver = $state(false);
  let announced = $state('');
  const { players, replay, result, playing } = $derived(view);
  const title = $derived(`${players.white.name} vs ${players.black.name}`);
  const cursor = new MoveCursor(() => replay.moves.length);
  const position = $derived(replay.positions[cursor.index]);
  const isAtResult = $derived(!!result && cursor.atEnd);
  const step = new Task();
  let told: WatchView | undefined;

  cursor.go(playback.shown);
  $effect(() => {
    playback.shown = cursor.atEnd ? Infinity : cursor.index;
  });

  $effect(() => {
    const before = told;
    told = view;
    const move = before && replay.moves.slice(before.replay.moves.length).at(-1);
    const ended = before && !before.result && result;
    if (!move && !ended) return;
    announced = [move && moveInWords(move), ended && `${ended.reason}.`].filter(Boolean).join(' ');
    if (ended) signal('end');
    else if (move) signal(soundOf(move));
  });

  function forward() {
    if (!cursor.atEnd) cursor.go(cursor.index + 1);
    else if (!result) void step.run(() => session.step());
  }

  function togglePlay() {
    if (playing) return session.pause();
    cursor.go(Infinity);
    session.play();
  }

  function onkeydown(event: KeyboardEvent) {
    const wasAtEnd = cursor.atEnd;
    cursor.onkeydown(event);
    if (event.defaultPrevented && event.key === 'ArrowRight' && wasAtEnd) forward();
  }

  function offerTakeOver() {
    session.pause();
    takesOver = true;
  }
</script>

<svelte:window {onkeydown} />

<h1 class="visually-hidden">{title}</h1>
<p class="visually-hidden" aria-live="polite">{announced}</p>

{#snippet player(side: PlayerSide)}
  {const { id, name, rating } = $derived(players[side])}
  <PlayerBar {side} {name} detail={detailOf(id, rating)} {position}>
    {#if (playing || step.busy) && view.toMove === side}
      <span class="thinking"><Spinner /></span>
    {/if}
    {const left = $derived(view.clocks[cursor.index]?.[side])}
    {#if left !== undefined}
      <span class="figures" aria-label="Clock of {name}" role="timer">{formatClock(left)}</span>
    {/if}
  </PlayerBar>
{/snippet}

<GameLayout fill>
  {#snippet top()}{@render player(opposite(near))}{/snippet}
  {#snippet bottom()}{@render player(near)}{/snippet}
  {#snippet board()}
    {#if position}
      <Board
        fen={position.fen}
        lastMove={position.lastMove}
        check={position.check}
        orientation={near}
        onmove={() => {}}
      />
    {/if}
  {/snippet}
  {#snippet panel(beside)}
    {#if view.problem}<Notice tone="warn">{view.problem}</Notice>{/if}
    <MoveList moves={replay.moves} columns={beside} {cursor} advice="No moves yet." />
    {#if result}
      <WatchResultLine {result} />
    {:else}
      <Segmented label="Speed" hideLabel options={PACES} bind:value={settings.watchPace} />
    {/if}
    <div class="toolbar">
      <ToolButton
        icon={ChevronLeft}
        label="Back"
        disabled={cursor.index === 0}
        onclick={() => cursor.go(cursor.index - 1)}
      />
      <ToolButton
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Resume'}
        disabled={!!result}
        onclick={togglePlay}
      />
      <ToolButton icon={ChevronRight} label="Step" disabled={isAtResult} onclick={forward} />
      <ToolButton icon={Hand} label="Take over" disabled={isAtResult} onclick={offerTakeOver} />
      <ToolButton
        icon={ArrowUpDown}
        label="Flip"
        onclick={() => (playback.near = opposite(near))}
      />
      <ToolButton icon={Plus} label="New" onclick={() => navigate('watch')} />
    </div>
  {/snippet}
</GameLayout>

{#if takesOver}
  <TakeOverDialog
    {players}
    line={firstPlies(replay.line, cursor.index)}
    onclose={() => (takesOver = false)}
  />
{/if}

<style>
  .thinking {
    display: flex;
    padding-right: var(--space-2);
  }
</style>
