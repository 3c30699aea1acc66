<!-- A label around one input, select or textarea. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    hint?: string;
    error?: string;
    children: Snippet;
  }

  const { label, hint, error, children }: Props = $props();
</script>

<label class="stack">
  <span class="label">{label}</span>
  {@render children()}
  {#if error}
    <span class="muted error" role="alert">{error}</span>
  {:else if hint}
    <span class="muted">{hint}</span>
  {/if}
</label>

<style>
  label {
    gap: var(--space-1);
  }
  .error {
    color: var(--danger);
  }
</style>
