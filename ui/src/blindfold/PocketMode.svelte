<!-- A black screen that stays awake and ignores touches, for a game by voice alone. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { Listener } from '../listening/listener.svelte';
  import { keepAwake } from '../platform/awake';
  import { onPhoneBackButton } from '../platform/device';
  import { whileHeld } from '../widgets/holding';

  const { listener, onleave }: { listener: Listener; onleave: () => void } = $props();
  const HOLD_MS = 1500;
  let dialog: HTMLDialogElement;
  let maySleep = $state(false);
  let holding: ReturnType<typeof setTimeout> | undefined;

  function release() {
    clearTimeout(holding);
    holding = undefined;
  }

  onMount(() => {
    dialog.showModal();
    const undo = [keepAwake(() => (maySleep = true)), onPhoneBackButton(() => {}), release];
    return () => undo.forEach((step) => step());
  });
</script>

<dialog bind:this={dialog} aria-label="Pocket mode" onclose={onleave}>
  <p role="status">{listener.trouble ?? (listener.ready ? 'Listening.' : 'Getting ready.')}</p>
  {#if maySleep}<p>This device would not be kept awake: lengthen its screen timeout.</p>{/if}
  <button {...whileHeld(() => (holding ??= setTimeout(onleave, HOLD_MS)), release)}>
    Hold to leave
  </button>
</dialog>

<style>
  dialog {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: var(--space-4);
    width: 100%;
    max-width: none;
    height: 100%;
    max-height: none;
    border: 0;
    background: black;
    color: #787878;
    text-align: center;
    touch-action: none;
    -webkit-user-select: none;
    user-select: none;
  }
  dialog::backdrop {
    background: black;
  }
  button {
    height: var(--target);
    padding: 0 var(--space-4);
    border: 1px solid #333;
    border-radius: var(--radius);
    background: none;
    color: inherit;
    outline-color: #333;
  }
</style>
