<script lang="ts">
  import { restore, roster } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import { toast, toastError } from '../widgets/toasts.svelte';
  import { applyRoster } from './session.svelte';

  const { text, variant }: { text: string; variant?: 'quiet' } = $props();
  let busy = $state(false);

  async function run() {
    const name = await restore();
    if (name === null) return;
    await applyRoster(roster());
    toast(`Restored as the account ${name}`);
  }

  async function onclick() {
    busy = true;
    await run().catch(toastError);
    busy = false;
  }
</script>

<Button {variant} {busy} {onclick}>{text}</Button>
