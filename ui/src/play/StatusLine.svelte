<!-- Whose move it is, and above that the messages. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** Where room is short, messages lie over what is above, so that no key or square moves. */
    floats: boolean;
    messages: Snippet;
    children: Snippet;
  }

  const { floats, messages, children }: Props = $props();
</script>

<div class="status" data-testid="status">
  <div class={['messages', { floats }]}>{@render messages()}</div>
  <div class="line">{@render children()}</div>
</div>

<style>
  .status {
    position: relative;
    flex: none;
  }
  .messages > :global(*) {
    margin-bottom: 2px;
  }
  .floats {
    position: absolute;
    z-index: 20;
    inset: auto 0 100%;
  }
  /* A phone on its side has no room above. */
  @media (max-height: 400px) {
    .floats {
      bottom: 0;
    }
  }
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--space-2);
    min-height: 32px;
    padding: 0 var(--space-3);
    border-radius: var(--radius);
    background: var(--surface-2);
    font-size: var(--text-sm);
    line-height: 1.3;
  }
</style>
