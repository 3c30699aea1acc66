<script lang="ts">
  import { keyOf } from '../opponents/ids';
  import { kept } from '../shell/kept';
  import { replaceAddress, route } from '../shell/navigation.svelte';
  import CurrentGame from './CurrentGame.svelte';
  import NewGame from './NewGame.svelte';
  import { NewGameDraft } from './draft.svelte';

  const { rival, fen } = route.params;
  const wantsNewGame = Object.keys(route.params).length > 0;
  const draft = kept(NewGameDraft);

  if (rival) draft.opponent = keyOf({ kind: 'rival', id: Number(rival) });
  if (fen) draft.choose({ fen, moves: [] }, 'From the editor');
  if (rival || fen) replaceAddress('play', { new: 1 });
</script>

{#if wantsNewGame}
  <NewGame />
{:else}
  <CurrentGame />
{/if}
