<script lang="ts">
  import Link from '@lucide/svelte/icons/link';
  import type { Profile } from '../ipc/generated/Profile';
  import type { Site } from '../ipc/generated/Site';
  import { setLinked } from '../ipc/rivals';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import UsernameLookup from './UsernameLookup.svelte';
  import { SITES } from './wording';

  let open = $state(false);
  let site = $state<Site>('lichess');
  let profile = $state<Profile | null>(null);
  const options = Object.entries(SITES).map(([value, label]) => ({ value: value as Site, label }));
  const close = () => ([open, profile] = [false, null]);

  function link() {
    if (profile) setLinked(profile.handle, true).then(close, toastError);
  }
</script>

<Button icon={Link} onclick={() => (open = true)}>Link a username</Button>

{#if open}
  <Dialog title="Link your username" onclose={close}>
    <Segmented label="Site" bind:value={site} {options} />
    <UsernameLookup {site} bind:profile />
    {#if profile}<Button variant="primary" wide onclick={link}>This is me</Button>{/if}
  </Dialog>
{/if}
