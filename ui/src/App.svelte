<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import AccountGate from './accounts/AccountGate.svelte';
  import ContactDialog from './accounts/ContactDialog.svelte';
  import ReplaceGame from './game/ReplaceGame.svelte';
  import AccountEvents from './shell/AccountEvents.svelte';
  import { hasSettings, loadSettings, settings } from './settings/settings.svelte';
  import Frame from './shell/Frame.svelte';
  import MergeDialog from './sync/MergeDialog.svelte';
  import Toasts from './widgets/Toasts.svelte';

  const systemIsDark = new MediaQuery('prefers-color-scheme: dark');
  // The sign-in screen keeps the theme of the account that has left.
  let theme = settings.theme;

  $effect(() => {
    if (hasSettings()) theme = settings.theme;
    const dark = theme === 'system' ? systemIsDark.current : theme === 'dark';
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  });
</script>

<AccountGate>
  {#await loadSettings() then}
    <Frame />
    <AccountEvents />
    <ContactDialog />
    <ReplaceGame />
    <MergeDialog />
  {/await}
</AccountGate>
<Toasts />
