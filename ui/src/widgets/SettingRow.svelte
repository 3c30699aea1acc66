<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, hint, children }: { label: string; hint: string; children: Snippet } = $props();
</script>

<div class="setting">
  <div class="grow">
    <p>{label}</p>
    <p class="muted">{hint}</p>
  </div>
  {@render children()}
</div>

<style>
  .setting {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }
  p {
    overflow-wrap: anywhere;
  }
</style>
