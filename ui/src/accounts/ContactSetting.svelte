<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { contact, setContact } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import SettingRow from '../widgets/SettingRow.svelte';
  import { contactQuestion } from './contact.svelte';

  let saved = $state<string | null>(null);
  const reload = () => contact().then((found) => (saved = found), toastError);

  // Also when the dialog closes, whoever opened it.
  $effect(() => {
    if (!contactQuestion().open) void reload();
  });
</script>

<SettingRow
  label="Chess.com contact"
  hint={saved ?? 'Your own username or e-mail address, which Chess.com wants with each download.'}
>
  <Button
    label="{saved ? 'Change' : 'Add'} the Chess.com contact"
    onclick={() => contactQuestion().ask()}
  >
    {saved ? 'Change' : 'Add'}
  </Button>
  {#if saved}
    <Button
      variant="quiet"
      icon={X}
      label="Remove the Chess.com contact"
      onclick={() => setContact('').then(reload, toastError)}
    />
  {/if}
</SettingRow>
