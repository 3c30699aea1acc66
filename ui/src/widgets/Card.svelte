<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props extends HTMLAttributes<HTMLElement> {
    title?: string;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, actions, children, ...rest }: Props = $props();
</script>

<section class="stack" {...rest}>
  {#if title}
    <header class="row">
      <h2>{title}</h2>
      {@render actions?.()}
    </header>
  {/if}
  {@render children()}
</section>

<style>
  section {
    --gap: var(--space-3);
    padding: var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  h2 {
    flex: 1 1 auto;
    min-width: 0;
  }
</style>
