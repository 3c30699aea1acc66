<script lang="ts">
  import { keyOf, ratingInName } from './ids';
  import type { OpponentChoice } from './choice.svelte';

  const { choice, label = 'Whose moves to predict' }: { choice: OpponentChoice; label?: string } =
    $props();
</script>

<select aria-label={label} bind:value={() => choice.key, (key) => (choice.key = key)}>
  <option value="">Typical {ratingInName(choice.typical)}</option>
  {#each choice.models as { id, name } (keyOf(id))}
    <option value={keyOf(id)}>{id.kind === 'legend' ? `${name} (imitation)` : name}</option>
  {/each}
</select>

<style>
  select {
    flex: none;
  }
</style>
