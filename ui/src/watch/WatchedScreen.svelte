<script lang="ts">
  import { href } from '../platform/address';
  import Loading from '../widgets/Loading.svelte';
  import WatchedGame from './WatchedGame.svelte';
  import { WatchSession } from './session.svelte';

  const session = new WatchSession();

  // A watched game does not outlast a sign-out, though its address does.
  $effect(() => {
    if (session.view === null) location.replace(href('watch'));
  });
</script>

{#if session.view}
  <WatchedGame {session} view={session.view} />
{:else}
  <Loading />
{/if}
