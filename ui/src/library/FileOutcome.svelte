<!-- What was read from one file, and what was left out and why. -->
<script lang="ts">
  import type { FileSummary } from '../ipc/generated/FileSummary';
  import Notice from '../widgets/Notice.svelte';
  import { count } from './wording';

  const { file }: { file: FileSummary } = $props();
  const isEmpty = $derived(file.games + file.duplicates === 0);
  const tone = $derived(isEmpty ? 'danger' : file.problem || file.skippedCount ? 'warn' : 'good');
  const parts = $derived(
    [
      isEmpty ? 'no games found' : count(file.games, 'game'),
      file.known > 0 && `${file.known.toLocaleString('en')} already in your library`,
      file.enriched > 0 && `${file.enriched.toLocaleString('en')} with new notes or tags`,
      file.duplicates > 0 && `${count(file.duplicates, 'duplicate')} left out`,
    ].filter(Boolean),
  );
</script>

<Notice {tone}>
  <p><strong>{file.name}</strong>: {parts.join(', ')}.</p>
  {#if file.problem}<p>It could not be read{isEmpty ? '' : ' to its end'}: {file.problem}.</p>{/if}
  {#if file.skippedCount > 0}
    <details open={file.skippedCount <= 3}>
      <summary>{count(file.skippedCount, 'game')} skipped</summary>
      <ul class="plain-list">
        {#each file.skipped as { number, reason }, index (index)}<li>
            Game {number}: {reason}.
          </li>{/each}
        {#if file.skippedCount > file.skipped.length}
          <li>And {count(file.skippedCount - file.skipped.length, 'other')}.</li>
        {/if}
      </ul>
    </details>
  {/if}
</Notice>

<style>
  p,
  li {
    overflow-wrap: anywhere;
  }
</style>
