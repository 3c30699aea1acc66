<!-- The one board for any game, position or repertoire. -->
<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Cpu from '@lucide/svelte/icons/cpu';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { untrack, type Snippet } from 'svelte';
  import { innerHeight } from 'svelte/reactivity/window';
  import Board from '../board/Board.svelte';
  import { opposite, sideName, type Arrow } from '../board/squares';
  import { startGame } from '../game/start';
  import TypedMove from '../input/TypedMove.svelte';
  import type { Diagram } from '../ipc/generated/Diagram';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
  import { playable } from '../ipc/generated/commands';
  import { Odds } from '../opponents/odds.svelte';
  import { OpponentChoice } from '../opponents/choice.svelte';
  import ChancesGraph from '../report/ChancesGraph.svelte';
  import RetryNotice from '../report/RetryNotice.svelte';
  import { PositionRetry } from '../report/retry.svelte';
  import { settings } from '../settings/settings.svelte';
  import Notice from '../widgets/Notice.svelte';
  import ToolButton from '../widgets/ToolButton.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import BoardLayout from './BoardLayout.svelte';
  import BoardMenu from './BoardMenu.svelte';
  import EnginePanel from './EnginePanel.svelte';
  import Explorer from './Explorer.svelte';
  import MoveTree from './MoveTree.svelte';
  import MoveVerdict from './MoveVerdict.svelte';
  import NotesDialog from './NotesDialog.svelte';
  import { EngineWatch } from './engine.svelte';
  import { ExplorerState } from './explorer.svelte';
  import type { BoardSession } from './session.svelte';
  import { ROOT } from './tree';
  import BookPlus from '@lucide/svelte/icons/book-plus';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { perVisit } from '../platform/navigation.svelte';
  import { addLine } from './adding';

  interface Props {
    session: BoardSession;
    heading: Snippet;
    /** The side at the bottom, and whose odds are shown, until the player chooses otherwise. */
    side: PlayerSide;
    opponent?: OpponentId | null;
    explores?: boolean;
    /** The review's moves so far, and its engine. Without them there is no graph. */
    graded?: readonly ReviewedMove[];
    reviewer?: string;
    /** The review in short. It is given what to show under the move that is on the board. */
    summary?: Snippet<[Snippet | undefined]>;
  }

  const {
    session,
    heading,
    side,
    opponent,
    explores: exploresAtFirst,
    graded,
    reviewer,
    summary,
  }: Props = $props();

  const kept = untrack(() =>
    perVisit(JSON.stringify(session.sheet.subject), () => {
      const explorer = new ExplorerState();
      if (opponent?.kind === 'rival')
        Object.assign(explorer, { scope: opponent, side: opposite(side) });
      return { explorer, explores: !!exploresAtFirst, moves: undefined as string[] | undefined };
    }),
  );
  let explores = $state(kept.explores);
  // A phone has room for the summary or for the moves. One's own game begins with the summary.
  let prefersSummary = $state(untrack(() => session.sheet.side !== null));
  untrack(() => kept.moves && session.visit(kept.moves));
  $effect(() => void Object.assign(kept, { explores, moves: session.line.moves }));
  let flipped = $state(false);
  let dialog = $state<'notes' | 'menu'>();
  let retrying = $state.raw<PositionRetry>();
  const near = $derived(flipped ? opposite(side) : side);
  const { node, cursor } = $derived(session);
  const fen = $derived(node.fen);
  const retry = $derived(retrying?.error.fen === fen ? retrying : undefined);
  const showsEngine = $derived(settings.engineLines && !retry && !session.correcting);
  const move = $derived(graded?.find(({ ply }) => ply + 1 === session.plies));

  const { explorer } = kept;
  const hasVerdict = $derived(move !== undefined && move.grade !== 'good');
  const choice = new OpponentChoice(() => opponent);
  const engine = new EngineWatch(() => (showsEngine ? session.line : undefined));
  const odds = new Odds(() =>
    showsEngine ? { opponent: choice.id, line: session.line } : undefined,
  );
  const position = new LiveQuery(() => playable({ fen, moves: [] }));
  const ready = $derived(position.value?.fen === fen ? position.value : undefined);
  const arrows: Arrow[] = $derived([
    ...odds.arrows.slice(0, 2),
    ...(engine.found?.lines[0]?.moves.slice(0, 1) ?? []).map((uci) => ({ uci, weight: 0.35 })),
  ]);

  const onmove = (uci: string) => (retry ? retry.judge(uci) : session.play([uci]));

  function tryAgain(error: Diagram) {
    retrying = new PositionRetry(error, reviewer);
    session.go(node.parent);
  }

  function showAnswer({ error }: PositionRetry) {
    retrying = undefined;
    return session.play(error.betterLine);
  }

  /** After the other side's error, it is the player's turn to punish it. */
  function playOn(from: ReviewedMove) {
    const [own, { fen, moves }] = [session.sheet.side ?? from.side, session.line];
    const opponent = session.sheet.opponent ?? choice.id;
    return startGame({
      opponent,
      side: own,
      fen,
      moves: from.side === own ? moves.slice(0, -1) : moves,
    });
  }
</script>

<svelte:window onkeydown={session.onkeydown} />

{#snippet verdict()}
  {#if move && hasVerdict}<MoveVerdict
      {session}
      {move}
      onretry={tryAgain}
      onplay={() => playOn(move)}
    />{/if}
{/snippet}

<BoardLayout
  {heading}
  chances={showsEngine ? engine.chances : undefined}
  flipped={near === 'black'}
>
  {#snippet board()}
    <Board
      {fen}
      lastMove={node.uci}
      check={node.check}
      orientation={near}
      {arrows}
      legalMoves={ready?.legalMoves}
      {onmove}
      label="Chessboard. {ready?.description ?? ''}"
    />
  {/snippet}

  {#snippet beneath()}
    {#if graded}
      <ChancesGraph
        moves={graded}
        plies={session.mainLine.length - 1}
        shown={session.plies}
        onselect={(plies) => session.go(session.mainLine[plies])}
      />
    {/if}
  {/snippet}

  {#snippet panel(beside)}
    {const isRoomy = $derived(beside && (innerHeight.current ?? 0) >= 560)}
    {const showsSummary = $derived(summary && !explores && !retry && (isRoomy || prefersSummary))}
    {const showsMoves = $derived(isRoomy || !(explores || showsSummary))}
    {#if session.sheet.warning}<Notice tone="warn">{session.sheet.warning}</Notice>{/if}
    {#if retry}
      <RetryNotice retrying={retry} onreveal={() => showAnswer(retry)} />
    {:else if showsEngine && showsMoves && (isRoomy || !hasVerdict)}
      <EnginePanel found={engine.found} {odds} {choice} onplay={(moves) => session.play(moves)} />
    {/if}
    {#if retry}
      <div class="grow"></div>
    {:else}
      {#if showsSummary}{@render summary?.(isRoomy ? undefined : verdict)}{/if}
      {#if showsMoves}<MoveTree {session} graded={graded ?? []} note={verdict} />{/if}
    {/if}
    {#if explores && !retry}<Explorer {fen} {explorer} onplay={onmove} />{/if}
    {#if isRoomy || session.correcting || retry}
      <TypedMove {fen} {onmove} offersKeypad={session.correcting} />
    {/if}
    <div class="toolbar">
      {#if summary && !isRoomy}
        <ToolButton
          icon={ListChecks}
          label="Review"
          aria-pressed={!!showsSummary}
          onclick={() => ([prefersSummary, explores] = [!showsSummary, false])}
        />
      {/if}
      <ToolButton
        icon={Cpu}
        label="Engine"
        disabled={session.correcting}
        aria-pressed={settings.engineLines && showsMoves}
        onclick={() => {
          settings.engineLines = !settings.engineLines || !showsMoves;
          if (!showsMoves) prefersSummary = explores = false;
        }}
      />
      <ToolButton
        icon={BookOpen}
        label="Explore"
        aria-pressed={explores}
        onclick={() => (explores = !explores)}
      />
      {#if isRoomy || !summary}
        <ToolButton icon={MessageSquare} label="Notes" onclick={() => (dialog = 'notes')} />
      {/if}
      {#if session.correcting || isRoomy}
        <ToolButton
          icon={Undo}
          label="Undo"
          disabled={!session.sheet.canUndo}
          onclick={() => session.edit({ kind: 'undo' })}
        />
      {/if}
      {#if !session.correcting}
        <ToolButton
          icon={BookPlus}
          label="Add"
          aria-label="Add this line to my repertoire as {sideName(near)}"
          disabled={cursor === ROOT}
          onclick={() => addLine(session, near)}
        />
      {/if}
      <ToolButton
        icon={ChevronLeft}
        label="Previous"
        disabled={cursor === ROOT}
        onclick={() => session.go(node.parent)}
      />
      <ToolButton
        icon={ChevronRight}
        label="Next"
        disabled={node.children.length === 0}
        onclick={() => session.go(node.children[0])}
      />
      <ToolButton icon={Ellipsis} label="More" onclick={() => (dialog = 'menu')} />
    </div>
  {/snippet}
</BoardLayout>

{#if dialog === 'notes'}
  <NotesDialog {session} onclose={() => (dialog = undefined)} />
{:else if dialog === 'menu'}
  <BoardMenu
    {session}
    {choice}
    side={near}
    onnotes={() => (dialog = 'notes')}
    onflip={() => (flipped = !flipped)}
    onclose={() => (dialog = undefined)}
  />
{/if}
