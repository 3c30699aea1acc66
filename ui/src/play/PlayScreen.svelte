<script lang="ts">
  import { newGameDraft } from '../game/draft.svelte';
  import { keyOf } from '../opponents/ids';
  import { replaceAddress, route } from '../platform/navigation.svelte';
  import CurrentGame from './CurrentGame.svelte';
  import NewGame from './NewGame.svelte';

  const { rival, fen } = route.params;
  const wantsNewGame = Object.keys(route.params).length > 0;
  const draft = newGameDraft();

  if (rival) draft.opponent = keyOf({ kind: 'rival', id: Number(rival) });
  if (fen) draft.choose({ fen, moves: [] }, 'From the editor');
  if (rival || fen) replaceAddress('play', { new: 1 });
</script>

{#if wantsNewGame}
  <NewGame />
{:else}
  <CurrentGame />
{/if}
