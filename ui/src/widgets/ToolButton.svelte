<!-- A toolbar's button: an icon over a word. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { Press } from './press.svelte';
  import type { Icon } from './types';

  const {
    icon: Glyph,
    label,
    onclick,
    ...rest
  }: HTMLButtonAttributes & { icon: Icon; label: string } = $props();
  const press = new Press();
</script>

<button
  type="button"
  aria-disabled={press.pending || undefined}
  onclick={(event) => press.send(() => onclick?.(event))}
  {...rest}
>
  <Glyph size={20} aria-hidden="true" />{label}
</button>

<style>
  button {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 1px;
    min-width: var(--target);
    min-height: 46px;
    border-radius: var(--radius);
    font-size: 0.6875rem;
    font-weight: 550;
    white-space: nowrap;
    -webkit-user-select: none;
    user-select: none;
    -webkit-touch-callout: none;
  }
  button:disabled {
    opacity: 0.38;
  }
  @media (hover: hover) {
    button:hover:enabled {
      background: var(--surface-2);
    }
  }
  button[aria-pressed='true']:enabled {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
