<script lang="ts">
  import UserRoundCheck from '@lucide/svelte/icons/user-round-check';
  import type { FoundPerson } from '../ipc/generated/FoundPerson';
  import Button from '../widgets/Button.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { claimAsMe } from './claiming';

  const { chosen, onclaimed }: { chosen?: FoundPerson; onclaimed?: () => void } = $props();

  async function claim() {
    if (chosen && (await claimAsMe(chosen.person))) onclaimed?.();
  }
</script>

<Button
  icon={UserRoundCheck}
  disabled={!chosen || chosen.isMe}
  onclick={() => claim().catch(toastError)}
>
  This is me
</Button>
