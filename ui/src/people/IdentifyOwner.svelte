<script lang="ts">
  import UserRoundSearch from '@lucide/svelte/icons/user-round-search';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import { claimAsMe } from './claiming';
  import PlayerSearch from './PlayerSearch.svelte';

  let open = $state(false);
  const close = () => (open = false);
</script>

<Button icon={UserRoundSearch} onclick={() => (open = true)}>Find yourself</Button>
{#if open}
  <Dialog title="Who are you?" onclose={close}>
    <PlayerSearch label="Find yourself" onchoose={async (me) => (await claimAsMe(me)) && close()} />
  </Dialog>
{/if}
