<!-- Any finished game: the board, the likely moves, and the PGN itself. -->
<script lang="ts">
  import BlindfoldReport from '../blindfold/BlindfoldReport.svelte';
  import type { GameRef } from '../ipc/generated/GameRef';
  import { openGame } from '../ipc/generated/commands';
  import GameReport from '../report/GameReport.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { messageOf } from '../widgets/toasts.svelte';
  import PgnCard from './PgnCard.svelte';
  import ReplayTable from './ReplayTable.svelte';

  const { game }: { game: GameRef } = $props();
</script>

{#await openGame(game)}
  <Loading />
{:then { replay, pgn, side, opponent }}
  <ReplayTable {replay} side={side ?? 'white'} {opponent} />
  <PgnCard {game} {pgn} {replay} />
  {#if game.kind === 'library'}<BlindfoldReport gameId={game.id} />{/if}
  <GameReport {game} {side} {opponent} />
{:catch error}
  <Notice tone="danger">{messageOf(error)}</Notice>
{/await}
