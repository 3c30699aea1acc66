<!-- Any game, from its PGN: the board, the likely moves, and the PGN itself. -->
<script lang="ts">
  import BlindfoldReport from '../blindfold/BlindfoldReport.svelte';
  import type { GameId } from '../ipc/generated/GameId';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import * as play from '../ipc/play';
  import GameReport from '../report/GameReport.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { messageOf } from '../widgets/toasts.svelte';
  import PgnCard from './PgnCard.svelte';
  import ReplayTable from './ReplayTable.svelte';

  interface Props {
    pgn: string;
    side?: PlayerSide | null;
    opponent?: OpponentId | null;
    /** Adds the blindfold report of a game that was played so. */
    gameId?: GameId;
  }

  const { pgn, side, opponent, gameId }: Props = $props();
</script>

{#await play.replay(pgn)}
  <Loading />
{:then replay}
  <ReplayTable {replay} side={side ?? 'white'} {opponent} />
  <PgnCard {pgn} {replay} />
  {#if gameId !== undefined}<BlindfoldReport {gameId} />{/if}
  <GameReport {pgn} {side} {opponent} />
{:catch error}
  <Notice tone="danger">{messageOf(error)}</Notice>
{/await}
