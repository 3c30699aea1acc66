<script lang="ts">
  import { forgetTablebases, pickTablebases, tablebasesFolder } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import SettingRow from '../widgets/SettingRow.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import { toastError } from '../widgets/toasts.svelte';

  let changes = $state(0);
  const folder = new LiveQuery(() => (void changes, tablebasesFolder()));
  const change = (intent: () => Promise<unknown>) => intent().then(() => changes++, toastError);
</script>

<SettingRow
  label="Syzygy tablebases"
  hint={folder.value
    ? `Read from ${folder.value}`
    : 'If you have these files, reviews judge endings by them.'}
>
  {#if folder.value}
    <Button label="Remove the tablebases" onclick={() => change(forgetTablebases)}>Remove</Button>
  {:else}
    <Button label="Choose tablebases" onclick={() => change(pickTablebases)}>Choose</Button>
  {/if}
</SettingRow>
