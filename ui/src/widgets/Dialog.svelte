<!-- A modal dialog, open for as long as it is mounted; a bottom sheet on phones. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { onMount, type Snippet } from 'svelte';
  import { onPhoneBackButton } from '../platform/device';
  import Button from './Button.svelte';
  import Toasts from './Toasts.svelte';

  interface Props {
    title: string;
    /** Without it, only the dialog's own buttons end it. */
    onclose?: () => void;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, onclose, actions, children }: Props = $props();
  const titleId = $props.id();
  let dialog: HTMLDialogElement;

  onMount(() => {
    const opener = document.activeElement;
    dialog.showModal();
    const stopListening = onPhoneBackButton(() => onclose?.());
    return () => {
      stopListening();
      if (opener instanceof HTMLElement) opener.focus();
    };
  });
</script>

<dialog
  bind:this={dialog}
  aria-labelledby={titleId}
  oncancel={(event) => onclose || event.preventDefault()}
  onclose={() => (onclose ? onclose() : dialog.showModal())}
  onpointerdown={(event) => event.target === dialog && onclose?.()}
>
  <div class="sheet">
    <h2 id={titleId}>{title}</h2>
    {@render children()}
    {#if actions}<div class="row actions">{@render actions()}</div>{/if}
    <!-- Last, so that the first field gets the focus. -->
    {#if onclose}<div class="close">
        <Button variant="quiet" icon={X} label="Close" onclick={onclose} />
      </div>{/if}
  </div>
  <!-- The page's own toasts lie under the backdrop. -->
  <Toasts />
</dialog>

<style>
  dialog {
    width: min(500px, 100%);
    max-width: none;
    max-height: 94%;
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    box-shadow: var(--shadow-raised);
    color: inherit;
  }
  dialog::backdrop {
    background: var(--scrim);
  }
  .sheet {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
    padding: 20px 20px max(20px, env(safe-area-inset-bottom));
  }
  h2 {
    padding-right: var(--target);
  }
  .close {
    position: absolute;
    top: 10px;
    right: 10px;
  }
  .actions {
    justify-content: flex-end;
  }
  @media (max-width: 520px) {
    dialog {
      width: 100%;
      margin-bottom: 0;
      border-radius: var(--radius-lg) var(--radius-lg) 0 0;
    }
  }
</style>
