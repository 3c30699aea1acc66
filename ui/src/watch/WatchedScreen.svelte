<script lang="ts">
  import Loading from '../widgets/Loading.svelte';
  import WatchTable from './WatchTable.svelte';
  import { href } from '../shell/address';
  import { WatchSession } from './session.svelte';

  const session = new WatchSession();

  // A watched game does not outlast a sign-out, though its address does.
  $effect(() => {
    if (session.view === null) location.replace(href('watch'));
  });
</script>

{#if session.view}
  <WatchTable {session} view={session.view} />
{:else}
  <Loading />
{/if}
