<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './types';

  interface Props {
    icon: Icon;
    title: string;
    /** What to do next. */
    message: string;
    children?: Snippet;
  }

  const { icon: Glyph, title, message, children }: Props = $props();
</script>

<div class="stack">
  <span><Glyph size={28} aria-hidden="true" /></span>
  <h2>{title}</h2>
  <p class="muted">{message}</p>
  {@render children?.()}
</div>

<style>
  div {
    align-items: center;
    padding: var(--space-6) var(--space-4);
    text-align: center;
  }
  span {
    display: grid;
    place-items: center;
    width: 60px;
    height: 60px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
  p {
    max-width: 44ch;
  }
</style>
