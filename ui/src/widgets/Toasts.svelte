<script lang="ts">
  import Notice from './Notice.svelte';
  import { shownToasts } from './toasts.svelte';
</script>

<div class="stack toasts" aria-live="polite">
  {#each shownToasts() as { id, message, tone } (id)}
    <div class="toast"><Notice {tone}>{message}</Notice></div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    z-index: 100;
    inset: calc(env(safe-area-inset-top) + var(--space-3)) var(--space-3) auto;
    align-items: center;
    pointer-events: none;
  }
  :global(body:has(dialog[open])) > .toasts {
    display: none;
  }
  /* WebKit cuts off what lies outside a dialog that scrolls. */
  :global(dialog) > .toasts {
    top: calc(6vh + var(--space-2));
  }

  /* On a phone they lie over the navigation bar, and hide no title, clock or key. */
  @media (max-width: 760px) and (orientation: portrait) {
    :global(body) > .toasts {
      inset: auto var(--space-2) calc(env(safe-area-inset-bottom) + 6px);
    }
  }
  .toast {
    max-width: 480px;
    border-radius: var(--radius);
    box-shadow: var(--shadow-raised);
  }
</style>
