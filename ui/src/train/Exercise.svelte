<!-- A position in which to find a move, by sight or blindfold. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import BoardHeading from '../analysis/BoardHeading.svelte';
  import BoardLayout from '../analysis/BoardLayout.svelte';
  import Board from '../board/Board.svelte';
  import { EMPTY_BOARD, sideName, type Arrow } from '../board/squares';
  import TypedMove from '../input/TypedMove.svelte';
  import type { Playable } from '../ipc/generated/Playable';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';

  interface Props {
    title: string;
    subtitle: string;
    position: Playable;
    side: PlayerSide;
    blind?: boolean;
    arrows?: Arrow[];
    /** Left out once there is no move to make. */
    onmove?: (uci: string) => unknown;
    children: Snippet;
    actions: Snippet;
  }

  const {
    title,
    subtitle,
    position,
    side,
    blind = false,
    arrows,
    onmove,
    children,
    actions,
  }: Props = $props();
  const { fen, lastMove, check, legalMoves, description } = $derived(position);
</script>

<BoardLayout>
  {#snippet heading()}<BoardHeading {title} {subtitle} />{/snippet}
  {#snippet board()}
    {#if blind}
      <Board fen={EMPTY_BOARD} orientation={side} label="An empty board" />
    {:else}
      <Board
        {fen}
        {lastMove}
        {check}
        {arrows}
        orientation={side}
        legalMoves={onmove && legalMoves}
        onmove={(uci) => onmove?.(uci)}
        label="Chessboard. {description}"
      />
    {/if}
  {/snippet}
  {#snippet panel()}
    <div class={['task', { blind }]}>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (the position in words scrolls) -->
      <div class="stack words" tabindex={blind ? 0 : undefined}>
        {@render children()}
        {#if blind}<p data-testid="position">
            {description}
            {sideName(position.turn)} to move.
          </p>{/if}
      </div>
      {#if onmove}<TypedMove {fen} {onmove} offersKeypad={blind} isMarked />{/if}
    </div>
    <div class="row actions">{@render actions()}</div>
  {/snippet}
</BoardLayout>

<style>
  .words {
    --gap: var(--space-2);
    flex: 1;
    padding: var(--space-1);
    font-size: var(--text-sm);
  }
  .task {
    display: flex;
    flex: auto;
    flex-direction: column;
    gap: 2px;
  }
  /* The words scroll and give way to messages, so that the keys stay where they are. */
  .blind {
    height: clamp(240px, 100vh - 330px, 440px);
  }
  .blind .words {
    overflow-y: auto;
  }
  .actions {
    padding: var(--space-1) 0;
  }
</style>
