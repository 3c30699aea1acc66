<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Spinner from './Spinner.svelte';
  import { Press } from './press.svelte';
  import type { Icon } from './types';

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'plain' | 'quiet' | 'danger';
    icon?: Icon;
    /** The name of a button that shows only its icon. */
    label?: string;
    busy?: boolean;
    wide?: boolean;
    children?: Snippet;
  }

  const {
    variant = 'plain',
    icon: Glyph,
    label,
    busy = false,
    wide = false,
    disabled,
    onclick,
    children,
    ...rest
  }: Props = $props();
  const press = new Press();
</script>

<button
  type="button"
  class={[variant, { wide, square: !children }]}
  aria-label={label}
  title={label}
  disabled={disabled || busy}
  aria-disabled={press.pending || undefined}
  onclick={(event) => press.send(() => onclick?.(event))}
  {...rest}
>
  {#if busy}<Spinner />{:else if Glyph}<Glyph size={children ? 18 : 20} aria-hidden="true" />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: var(--space-2);
    min-width: var(--target);
    min-height: var(--target);
    padding: 0 var(--space-4);
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-size: 0.9375rem;
    font-weight: 570;
    line-height: 1.15;
    transition: background-color var(--quick);
    -webkit-user-select: none;
    user-select: none;
  }
  button:disabled {
    opacity: 0.45;
  }
  .square {
    padding: 0;
  }
  .wide {
    width: 100%;
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
  }
  .plain {
    border-color: var(--border);
    background: var(--surface);
  }
  .danger {
    background: var(--danger-soft);
    color: var(--danger);
  }
  button[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  @media (hover: hover) {
    :is(.plain, .quiet):hover:enabled:not([aria-pressed='true']) {
      background: var(--surface-2);
    }
    :is(.primary, .danger):hover:enabled {
      filter: brightness(1.08);
    }
  }
</style>
