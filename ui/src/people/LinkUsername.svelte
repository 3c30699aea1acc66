<script lang="ts">
  import Link from '@lucide/svelte/icons/link';
  import { SITES } from '../accounts/sites';
  import type { Profile } from '../ipc/generated/Profile';
  import type { Site } from '../ipc/generated/Site';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import UsernameLookup from './UsernameLookup.svelte';
  import { claimAsMe } from './claiming';

  let open = $state(false);
  let site = $state<Site>('lichess');
  let profile = $state<Profile | null>(null);
  const options = Object.entries(SITES).map(([value, label]) => ({ value: value as Site, label }));
  const close = () => ([open, profile] = [false, null]);

  async function link({ handle }: Profile) {
    if (await claimAsMe({ name: handle.username, fideId: null, site: handle.site })) close();
  }
</script>

<Button icon={Link} onclick={() => (open = true)}>Link a username</Button>

{#if open}
  <Dialog title="Link your username" onclose={close}>
    <Segmented label="Site" bind:value={site} {options} />
    <UsernameLookup {site} bind:profile />
    {#if profile}
      {const found = $derived(profile)}
      <p class="muted">Your newest games are downloaded into the library.</p>
      <Button variant="primary" wide onclick={() => link(found).catch(toastError)}>
        This is me
      </Button>{/if}
  </Dialog>
{/if}
