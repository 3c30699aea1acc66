<!-- Follows the queue and takes dropped files on every screen, for as long as one account is signed in. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import {
    addDroppedReference,
    importDropped,
    mergeDropped,
    onAccountChanged,
    onFilesDropped,
    onJobFinished,
    onJobProgress,
    reviewOwnGames,
  } from '../ipc/generated/commands';
  import { followImport, runImport } from '../jobs/importing.svelte';
  import { followLibrary } from '../ipc/following.svelte';
  import { useNewModel } from '../listening/model.svelte';
  import { knownRivals, reloadRivals, showProgress } from '../people/rivals.svelte';
  import { keepAwake } from '../platform/awake';
  import { navigate, route } from '../platform/navigation.svelte';
  import { merging, showMerge } from '../sync/merging.svelte';
  import { toast, toastError } from '../widgets/toasts.svelte';

  async function openDropped() {
    while ((await showMerge(mergeDropped())) && merging().outcome?.kind === 'merged');
    const { screen, params } = route;
    if (screen === 'reference') return void (await addDroppedReference());
    if (!(await importDropped())) return;
    if (screen === 'library' || screen === 'import') navigate('import');
    else if (screen === 'rival') navigate('add-rival', { into: Number(params.id) });
    else if (screen !== 'add-rival') navigate('add-rival');
    await runImport(followImport);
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

  const awaited = $derived(
    (knownRivals().list?.jobs ?? []).filter(
      ({ priority, status }) => priority !== 'chore' && status.state !== 'failed',
    ),
  );
  const isWaiting = $derived(awaited.length > 0);
  const isImporting = $derived(awaited.some(({ kind }) => kind === 'import'));

  $effect(() => (isWaiting ? keepAwake() : undefined));
  $effect(() => void (isImporting && untrack(() => runImport(followImport))));

  onMount(() => {
    const stops = [
      onAccountChanged(reloadRivals),
      onAccountChanged(reviewSoon),
      onJobProgress(showProgress),
      onJobFinished(({ message, error }) => toast(message, error ? 'danger' : 'good')),
      onJobFinished(({ kind }) => kind === 'speech-model' && useNewModel().catch(toastError)),
      onFilesDropped(() => openDropped().catch(toastError)),
    ];
    followImport().catch(toastError);
    openDropped().catch(toastError);
    return () => {
      for (const stop of stops) stop();
      clearTimeout(settling);
    };
  });
</script>
