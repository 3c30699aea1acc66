<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import AccountGate from './accounts/AccountGate.svelte';
  import ContactDialog from './accounts/ContactDialog.svelte';
  import ReplaceGame from './play/ReplaceGame.svelte';
  import Background from './rivals/Background.svelte';
  import { loadSettings, settings } from './settings/settings.svelte';
  import Frame from './shell/Frame.svelte';
  import SeriesNews from './watch/SeriesNews.svelte';
  import Toasts from './widgets/Toasts.svelte';

  const systemIsDark = new MediaQuery('prefers-color-scheme: dark');

  $effect(() => {
    const dark = settings.theme === 'system' ? systemIsDark.current : settings.theme === 'dark';
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  });
</script>

<AccountGate>
  {#await loadSettings() then}
    <Frame />
    <Background />
    <ContactDialog />
    <SeriesNews />
    <ReplaceGame />
  {/await}
</AccountGate>
<Toasts />
