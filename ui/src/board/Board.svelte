<!-- A square chessboard as wide as its parent. It knows no rules: it is told the legal moves. -->
<script lang="ts">
  import { Chessground } from '@lichess-org/chessground';
  import type { Api } from '@lichess-org/chessground/api';
  import type { Color, Key } from '@lichess-org/chessground/types';
  import { untrack, type Snippet } from 'svelte';
  import { prefersReducedMotion } from 'svelte/motion';
  import { settings } from '../settings/settings.svelte';
  import PromotionChoice from './PromotionChoice.svelte';
  import './board.css';
  import { destinations, squaresOf, turnIn, type Arrow } from './squares';

  interface Props {
    fen: string;
    orientation?: Color;
    /** In UCI, as are all moves here. */
    lastMove?: string | null;
    /** Whether the side to move is in check. */
    check?: boolean;
    arrows?: readonly Arrow[];
    /** The moves that can be made by dragging or tapping. */
    legalMoves?: readonly string[];
    /** Gets a legal move, promotion included. The board goes back to `fen` once it settles. */
    onmove?: (uci: string) => unknown;
    /** The side that may set a premove while it waits for its turn. */
    premover?: Color;
    /** Lets any piece be dragged anywhere, or off the board; gets the pieces as a FEN's first field. */
    onedit?: (placement: string) => void;
    discs?: boolean;
    /** Too small for coordinates. */
    small?: boolean;
    label?: string;
    /** Laid over the board. */
    children?: Snippet;
  }

  const {
    fen,
    orientation = 'white',
    lastMove = null,
    check = false,
    arrows = [],
    legalMoves = [],
    onmove,
    premover,
    onedit,
    discs = false,
    small = false,
    label = 'Chessboard',
    children,
  }: Props = $props();

  const coordinates = $derived(settings.coordinates && !small);
  let ground = $state.raw<Api>();
  let width = $state(0);
  let promoting = $state<string>();
  // Deriveds, so that a parent's new object with the same values redraws nothing.
  const position = $derived(fen);
  const moveList = $derived(legalMoves.join(' '));
  const turn = $derived(turnIn(position));
  const mover = $derived(onedit ? 'both' : moveList ? turn : premover);

  function create(element: HTMLElement) {
    void coordinates;
    const api: Api = untrack(() =>
      Chessground(element, {
        fen: position,
        orientation,
        coordinates,
        viewOnly: !onmove && !onedit,
        disableContextMenu: true,
        autoCastle: !onedit,
        highlight: { lastMove: !onedit },
        movable: { free: !!onedit, rookCastle: true, events: onedit ? {} : { after: dropped } },
        draggable: { deleteOnDropOff: !!onedit },
        events: { change: () => onedit?.(api.getFen()) },
      }),
    );
    ground = api;
    return api.destroy;
  }

  function dropped(from: Key, to: Key, { premove }: { premove: boolean }) {
    const move = from + to;
    if (legalMoves.includes(move)) void send(move);
    else if (premove) void send(`${move}q`);
    else promoting = move;
  }

  async function send(move: string | undefined) {
    promoting = undefined;
    try {
      if (move) await onmove?.(move);
    } finally {
      drawPosition();
      drawState();
    }
  }

  function drawPosition() {
    ground?.set({ fen: position });
  }

  function drawState() {
    ground?.set({
      orientation,
      turnColor: turn,
      check,
      lastMove: lastMove ? squaresOf(lastMove) : undefined,
      animation: { enabled: !prefersReducedMotion.current, duration: 160 },
      movable: {
        color: mover,
        dests: destinations(moveList ? moveList.split(' ') : []),
        showDests: settings.legalMoveDots,
      },
      premovable: { enabled: premover !== undefined, showDests: settings.legalMoveDots },
    });
  }

  $effect(() => {
    promoting = undefined;
    drawPosition();
  });

  $effect(() => {
    drawState();
    if (!premover) ground?.cancelPremove();
    else if (moveList) ground?.playPremove();
  });

  $effect(() => {
    // In a dialog that has yet to open there is no size to work an arrow out from.
    if (width === 0) return;
    ground?.state.dom.bounds.clear();
    ground?.setAutoShapes(
      arrows.map(({ uci, color = 'green', weight = 0.6 }) => {
        const [orig, dest] = squaresOf(uci);
        return { orig, dest, brush: color, modifiers: { lineWidth: Math.round(3 + 12 * weight) } };
      }),
    );
  });
</script>

<div class={['board', { discs, coordinates }]} data-board={settings.boardTheme}>
  <div class="field" bind:clientWidth={width}>
    <div class="squares" role="img" aria-label={label}><div {@attach create}></div></div>
    {#if promoting}
      <PromotionChoice color={turn} onchoose={(letter) => send(letter && promoting + letter)} />
    {/if}
    {@render children?.()}
  </div>
</div>

<style>
  .board {
    position: relative;
    isolation: isolate;
    width: 100%;
    aspect-ratio: 1;
  }
  .field,
  .squares,
  .squares > div {
    position: absolute;
    inset: 0;
  }
  /* They stand outside the squares, where no piece can cover them. */
  .coordinates .field {
    inset: 0 0 16px 16px;
  }
</style>
