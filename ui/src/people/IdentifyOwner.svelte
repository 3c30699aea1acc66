<!-- The two ways to say which games are one's own. -->
<script lang="ts">
  import UserRoundSearch from '@lucide/svelte/icons/user-round-search';
  import type { FoundPerson } from '../ipc/generated/FoundPerson';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import LinkUsername from './LinkUsername.svelte';
  import PersonPicker from './PersonPicker.svelte';
  import ThisIsMe from './ThisIsMe.svelte';

  let open = $state(false);
  let chosen = $state.raw<FoundPerson>();
  const close = () => (open = false);
</script>

<LinkUsername />
<Button icon={UserRoundSearch} onclick={() => (open = true)}>Find my name</Button>

{#if open}
  <Dialog title="Find your name" onclose={close}>
    <p class="muted">Import a PGN file of your games, and your name is listed here.</p>
    <PersonPicker label="People in your library" onchoose={(found) => (chosen = found)} />
    {#snippet actions()}
      <Button onclick={() => navigate('import')}>Import games</Button>
      <ThisIsMe {chosen} onclaimed={close} />
    {/snippet}
  </Dialog>
{/if}
