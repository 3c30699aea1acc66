<script lang="ts">
  import Swords from '@lucide/svelte/icons/swords';
  import type { Rival } from '../ipc/generated/Rival';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';

  const { rival }: { rival: Rival } = $props();
</script>

<Button
  variant="primary"
  icon={Swords}
  label="Play {rival.name}"
  onclick={() => navigate('play', { rival: rival.id })}
>
  Play
</Button>
