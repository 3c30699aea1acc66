<script lang="ts">
  import { rivalIdOf, type OpponentChoice } from './opponents.svelte';

  const { choice }: { choice: OpponentChoice } = $props();
</script>

{#if choice.rivals.length > 0}
  <select
    aria-label="Whose moves to predict"
    bind:value={() => choice.rivalId, (id) => (choice.rivalId = id)}
  >
    <option value={null}>Typical {choice.typicalRating}</option>
    {#each choice.rivals as { id, name } (rivalIdOf(id))}
      <option value={rivalIdOf(id)}>{name}</option>
    {/each}
  </select>
{/if}

<style>
  select {
    flex: none;
  }
</style>
