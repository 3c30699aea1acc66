<!-- Follows the queue, takes dropped files and offers Maia on every screen, for as long as one account is signed in. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import {
    hasDroppedFiles,
    importDropped,
    onAccountChanged,
    onFilesDropped,
    onImportProgress,
    onJobFinished,
    onJobProgress,
    reviewOwnGames,
  } from '../ipc/generated/commands';
  import { browse } from '../library/browsing.svelte';
  import { followLibrary } from '../library/following.svelte';
  import { finishImport, forgetImport, importing, runImport } from '../library/importing.svelte';
  import { navigate, route } from '../shell/navigation.svelte';
  import { toast, toastError } from '../widgets/toasts.svelte';
  import { offer } from './offer.svelte';
  import PriorOffer from './PriorOffer.svelte';
  import { forgetRivals, reloadRivals, showProgress } from './rivals.svelte';

  async function openDropped() {
    if (!(await hasDroppedFiles())) return;
    if (route.screen === 'library' || route.screen === 'import') navigate('import');
    else navigate('add-rival', { ...(route.screen === 'add-rival' && route.params), from: 'pgn' });
    if (importing.task.busy)
      toast('Other files are being read. Drop these again afterwards.', 'warn');
    await runImport(importDropped);
  }

  /** An import or a download changes the account many times over. */
  const SETTLING_MS = 1500;
  let settling: ReturnType<typeof setTimeout> | undefined;

  function reviewSoon() {
    clearTimeout(settling);
    // Whatever stops this shows where the reviews are missed.
    settling = setTimeout(() => reviewOwnGames().catch(() => {}), SETTLING_MS);
  }

  // A game that has just been played changes nothing in the account.
  $effect(() => {
    if (route.screen === 'train' || route.screen === 'losses') reviewSoon();
  });

  $effect(() => {
    followLibrary();
    void reloadRivals();
  });

  onMount(() => {
    const stops = [
      onAccountChanged(reloadRivals),
      onAccountChanged(reviewSoon),
      onJobProgress(showProgress),
      onJobFinished(({ message, error }) => toast(message, error ? 'danger' : 'good')),
      onImportProgress((progress) => (importing.progress = progress)),
      onFilesDropped(() => openDropped().catch(toastError)),
    ];
    finishImport().catch(toastError).then(openDropped).catch(toastError);
    return () => {
      for (const stop of stops) stop();
      clearTimeout(settling);
      forgetRivals();
      forgetImport();
      browse({});
    };
  });
</script>

{#if offer.settle}
  <PriorOffer onchosen={() => offer.settle?.(true)} onclose={() => offer.settle?.(false)} />
{/if}
