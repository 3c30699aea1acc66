<!-- Held to talk, or pressed to pause listening hands free. Until the app can listen, it opens the options. -->
<script lang="ts">
  import Mic from '@lucide/svelte/icons/mic';
  import MicOff from '@lucide/svelte/icons/mic-off';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { whileHeld } from '../widgets/holding';
  import ListeningOptions from './ListeningOptions.svelte';
  import type { Listener } from './listener.svelte';

  const { listener }: { listener: Listener } = $props();
  let showsOptions = $state(false);

  $effect(() => {
    if (listener.ready) showsOptions = false;
  });
</script>

{#if listener.paused || (listener.ready && listener.handsFree)}
  <Button
    icon={listener.paused ? MicOff : Mic}
    label="Listening"
    aria-pressed={!listener.paused}
    onclick={() => (listener.paused = !listener.paused)}
  />
{:else if listener.ready}
  <Button
    icon={Mic}
    label="Hold to talk"
    aria-pressed={!!listener.held}
    {...whileHeld(
      () => listener.press(),
      () => listener.release(),
    )}
  />
{:else}
  <Button icon={MicOff} label="Speak your moves" onclick={() => (showsOptions = true)} />
{/if}

{#if showsOptions}
  <Dialog title="Speak your moves" onclose={() => (showsOptions = false)}>
    {#if listener.trouble}<Notice tone="warn">{listener.trouble}</Notice>{/if}
    <ListeningOptions />
  </Dialog>
{/if}
