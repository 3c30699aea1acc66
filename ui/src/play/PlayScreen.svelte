<script lang="ts">
  import { route } from '../shell/navigation.svelte';
  import CurrentGame from './CurrentGame.svelte';
  import NewGame from './NewGame.svelte';

  const { rival, fen } = route.params;
  const wantsNewGame = Object.keys(route.params).length > 0;
</script>

{#if wantsNewGame}
  <NewGame rival={rival ? Number(rival) : undefined} {fen} />
{:else}
  <CurrentGame />
{/if}
