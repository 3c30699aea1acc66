<!-- A game that is over, to step through. -->
<script lang="ts">
  import ArrowUpDown from '@lucide/svelte/icons/arrow-up-down';
  import ChevronFirst from '@lucide/svelte/icons/chevron-first';
  import ChevronLast from '@lucide/svelte/icons/chevron-last';
  import Percent from '@lucide/svelte/icons/percent';
  import type { Snippet } from 'svelte';
  import Board from '../board/Board.svelte';
  import { opposite } from '../board/squares';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { Replay } from '../ipc/generated/Replay';
  import Tool from '../widgets/Tool.svelte';
  import GameTable from './GameTable.svelte';
  import LikelyMoves from './LikelyMoves.svelte';
  import MoveList from './MoveList.svelte';
  import OpponentSelect from './OpponentSelect.svelte';
  import PlayerBar from './PlayerBar.svelte';
  import StepTools from './StepTools.svelte';
  import { Odds, firstPlies } from './odds.svelte';
  import { OpponentChoice } from './opponents.svelte';
  import { Stepping } from './stepping.svelte';

  interface Props {
    replay: Replay;
    side: PlayerSide;
    /** Whose likely moves are shown, until the player chooses another. */
    opponent?: OpponentId | null;
    summary?: Snippet;
  }

  const { replay, side, opponent, summary }: Props = $props();
  const stepping = new Stepping(() => replay.moves.length);
  const choice = new OpponentChoice(() => opponent);
  const odds = new Odds(() =>
    showsOdds ? { opponent: choice.id, line: firstPlies(replay.line, stepping.index) } : undefined,
  );
  let flipped = $state(false);
  let showsOdds = $state(false);
  const near = $derived(flipped ? opposite(side) : side);
  const position = $derived(replay.positions[stepping.index]);
</script>

{#snippet player(side: PlayerSide)}
  <PlayerBar {side} name={replay[side]} {position} />
{/snippet}

<GameTable>
  {#snippet top()}{@render player(opposite(near))}{/snippet}
  {#snippet bottom()}{@render player(near)}{/snippet}
  {#snippet board()}
    {#if position}
      <Board
        fen={position.fen}
        lastMove={position.lastMove}
        check={position.check}
        orientation={near}
        arrows={odds.arrows}
        onmove={() => {}}
      />
    {/if}
  {/snippet}
  {#snippet panel(beside)}
    {@render summary?.()}
    <MoveList moves={replay.moves} columns={beside} {stepping} />
    {#if showsOdds}
      <OpponentSelect {choice} />
      <LikelyMoves {odds} player={choice.name} />
    {/if}
    <div class="toolbar">
      <Tool icon={ArrowUpDown} label="Flip" onclick={() => (flipped = !flipped)} />
      <Tool
        icon={Percent}
        label="Odds"
        aria-pressed={showsOdds}
        onclick={() => (showsOdds = !showsOdds)}
      />
      <Tool
        icon={ChevronFirst}
        label="Start"
        disabled={stepping.index === 0}
        onclick={() => stepping.go(0)}
      />
      <StepTools {stepping} />
      <Tool
        icon={ChevronLast}
        label="End"
        disabled={stepping.atEnd}
        onclick={() => stepping.go(Infinity)}
      />
    </div>
  {/snippet}
</GameTable>
