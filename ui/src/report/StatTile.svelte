<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<div class="stack">{@render children()}</div>

<style>
  div {
    flex: 1 1 270px;
    align-self: stretch;
    gap: var(--space-2);
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--bg);
  }
</style>
