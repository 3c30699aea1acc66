<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Tone } from './types';

  const { tone, children }: { tone?: Tone; children: Snippet } = $props();
</script>

<span
  style:color={tone ? `var(--${tone})` : 'var(--text-muted)'}
  style:background={tone ? `var(--${tone}-soft)` : 'var(--surface-2)'}
>
  {@render children()}
</span>

<style>
  span {
    display: inline-flex;
    align-items: center;
    gap: var(--space-1);
    padding: 2px var(--space-2);
    border-radius: 99px;
    font-size: var(--text-xs);
    font-weight: 600;
    white-space: nowrap;
  }
</style>
