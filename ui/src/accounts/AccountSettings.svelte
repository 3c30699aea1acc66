<script lang="ts">
  import LogOut from '@lucide/svelte/icons/log-out';
  import {
    backUp,
    changePassword,
    deleteAccount,
    renameAccount,
    signOut,
  } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import { tellSaved, toast, toastError } from '../widgets/toasts.svelte';
  import RenameDialog from '../widgets/RenameDialog.svelte';
  import SettingRow from '../widgets/SettingRow.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';
  import ContactSetting from './ContactSetting.svelte';
  import CurrentPassword from './CurrentPassword.svelte';
  import NewPassword from './NewPassword.svelte';
  import RestoreButton from './RestoreButton.svelte';
  import { applyRoster, session } from './session.svelte';

  let dialog = $state<'rename' | 'password' | 'delete' | null>(null);
  let current = $state('');
  let replacement = $state('');
  let backingUp = $state(false);
  const close = () => ([dialog, current, replacement] = [null, '', '']);

  async function savePassword() {
    await applyRoster(changePassword(current, replacement));
    toast(replacement ? 'Password saved' : 'Password removed');
    close();
  }

  async function saveBackup() {
    backingUp = true;
    await tellSaved('Backup', backUp());
    backingUp = false;
  }
</script>

{#if session.signedIn}
  {const { name, hasPassword } = $derived(session.signedIn)}
  <Card title="Account">
    {#snippet actions()}
      <Button icon={LogOut} onclick={() => applyRoster(signOut()).catch(toastError)}>
        {hasPassword ? 'Lock or switch' : 'Switch account'}
      </Button>
    {/snippet}
    <SettingRow label={name} hint="Your name in the games that you play.">
      <Button onclick={() => (dialog = 'rename')}>Rename</Button>
    </SettingRow>
    <SettingRow
      label="Password"
      hint="Keeps others out in this app. It does not encrypt your files."
    >
      <Button onclick={() => (dialog = 'password')}>
        {hasPassword ? 'Change' : 'Set'} password
      </Button>
    </SettingRow>
    <ContactSetting />
    <SettingRow label="Backup" hint="Your games, rivals and settings in one file.">
      <Button busy={backingUp} onclick={saveBackup}>Back up</Button>
    </SettingRow>
    <SettingRow label="Restore a backup" hint="Adds it as another account, and replaces nothing.">
      <RestoreButton text="Restore" />
    </SettingRow>
    <SettingRow label="Delete this account" hint="With all its games and rivals.">
      <Button onclick={() => (dialog = 'delete')}>Delete…</Button>
    </SettingRow>
  </Card>

  {#if dialog === 'rename'}
    <RenameDialog
      title="Rename your account"
      {name}
      rename={(name) => applyRoster(renameAccount(name))}
      onclose={close}
    />
  {:else if dialog === 'password'}
    <Dialog title="Password" onclose={close}>
      <TaskForm action="Save" disabled={!hasPassword && !replacement} work={savePassword}>
        {#if hasPassword}<CurrentPassword label="Current password" bind:value={current} />{/if}
        <NewPassword
          label="New password"
          hint={hasPassword
            ? 'Leave it empty to remove the password.'
            : 'You are asked for it at each start.'}
          bind:value={replacement}
        />
      </TaskForm>
    </Dialog>
  {:else if dialog === 'delete'}
    <Dialog title="Delete {name}?" onclose={close}>
      <p>
        Its games, rivals and settings are deleted for good. Back it up first if you may want them.
      </p>
      <Button wide onclick={close}>Keep it</Button>
      <TaskForm action="Delete for good" danger work={() => applyRoster(deleteAccount(current))}>
        {#if hasPassword}<CurrentPassword bind:value={current} />{/if}
      </TaskForm>
    </Dialog>
  {/if}
{/if}
