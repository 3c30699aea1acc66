<script lang="ts">
  import Fingerprint from '@lucide/svelte/icons/fingerprint';
  import IdentifyOwner from '../people/IdentifyOwner.svelte';
  import { fetchMyGames } from '../people/claiming';
  import { jobsOfKind, knownRivals } from '../people/rivals.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import { toastError } from '../widgets/toasts.svelte';

  const { message }: { message: string } = $props();
</script>

<EmptyState icon={Fingerprint} title="No games of yours yet" {message}>
  <Button variant="primary" onclick={() => navigate('play')}>Play a game</Button>
  <IdentifyOwner />
  {#if jobsOfKind('download').length === 0 && knownRivals().list?.me.aliases.some(({ site }) => site)}
    <Button onclick={() => fetchMyGames().catch(toastError)}>Fetch my games</Button>
  {/if}
</EmptyState>
