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
  import { currentImport, finishImport, runImport } from '../jobs/importing.svelte';
  import { followLibrary } from '../library/following.svelte';
  import { reloadRivals, showProgress } from '../people/rivals.svelte';
  import { navigate, route } from '../platform/navigation.svelte';
  import { maiaOffer } from '../rivals/offer.svelte';
  import MaiaOffer from '../rivals/MaiaOffer.svelte';
  import { toast, toastError } from '../widgets/toasts.svelte';

  async function openDropped() {
    if (!(await hasDroppedFiles())) return;
    if (route.screen === 'library' || route.screen === 'import') navigate('import');
    else navigate('add-rival', { ...(route.screen === 'add-rival' && route.params), from: 'pgn' });
    if (currentImport().task.busy)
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
      onImportProgress((progress) => (currentImport().progress = progress)),
      onFilesDropped(() => openDropped().catch(toastError)),
    ];
    finishImport().catch(toastError).then(openDropped).catch(toastError);
    return () => {
      for (const stop of stops) stop();
      clearTimeout(settling);
    };
  });
</script>

{#if maiaOffer().open}
  <MaiaOffer onchosen={() => maiaOffer().answer(true)} onclose={() => maiaOffer().answer(false)} />
{/if}
