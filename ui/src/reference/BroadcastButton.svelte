<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { BroadcastChoice } from '../ipc/generated/BroadcastChoice';
  import { broadcastChoice } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import BroadcastDialog from './BroadcastDialog.svelte';

  const { hasSome = false }: { hasSome?: boolean } = $props();

  let last = $state.raw<BroadcastChoice>();
</script>

<Button
  variant={hasSome ? 'plain' : 'primary'}
  icon={Download}
  onclick={() => broadcastChoice().then((choice) => (last = choice), toastError)}
>
  {hasSome ? 'Get new games' : 'Get tournament games'}
</Button>
{#if last}<BroadcastDialog {last} onclose={() => (last = undefined)} />{/if}
