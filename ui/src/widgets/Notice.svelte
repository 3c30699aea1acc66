<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import type { Tone } from './types';

  const { tone = 'info', children }: { tone?: Tone; children: Snippet } = $props();
  const glyphs = { info: Info, good: CircleCheck, warn: TriangleAlert, danger: CircleAlert };
  const Glyph = $derived(glyphs[tone]);
</script>

<div
  class="notice"
  role={tone === 'danger' ? 'alert' : 'status'}
  style:background="var(--{tone}-soft)"
>
  <Glyph size={20} color="var(--{tone})" aria-hidden="true" />
  <div class="grow">{@render children()}</div>
</div>

<style>
  .notice {
    display: flex;
    gap: var(--space-2);
    padding: var(--space-3);
    border-radius: var(--radius);
    font-size: var(--text-sm);
  }
</style>
