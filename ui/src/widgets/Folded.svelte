<!-- A long part of a page, which a phone shows only when asked. -->
<script lang="ts">
  import { type Snippet } from 'svelte';

  const { title, children }: { title: string; children: Snippet } = $props();

  const isPhoneSized = innerWidth <= 760;
</script>

{#if isPhoneSized}
  <details>
    <summary>{title}</summary>
    <div class="stack">{@render children()}</div>
  </details>
{:else}
  {@render children()}
{/if}
