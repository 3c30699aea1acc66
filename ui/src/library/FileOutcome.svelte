<!-- What was read from one file, and what was left out and why. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { FileSummary } from '../ipc/generated/FileSummary';
  import type { GameRemark } from '../ipc/generated/GameRemark';
  import Notice from '../widgets/Notice.svelte';

  const { file }: { file: FileSummary } = $props();
  const isEmpty = $derived(file.games + file.duplicates === 0);
  const tone = $derived(isEmpty ? 'danger' : file.problem || file.skippedCount ? 'warn' : 'good');
  const parts = $derived(
    [
      isEmpty ? 'no games found' : counted(file.games, 'game'),
      file.known > 0 && `${file.known.toLocaleString('en')} already in your library`,
      file.enriched > 0 && `${file.enriched.toLocaleString('en')} with new notes or tags`,
      file.duplicates > 0 && `${counted(file.duplicates, 'duplicate')} left out`,
    ].filter(Boolean),
  );
</script>

{#snippet remarks(title: string, all: number, listed: GameRemark[])}
  {#if all > 0}
    <details open={all <= 3}>
      <summary>{title}</summary>
      <ul class="plain-list">
        {#each listed as { number, reason }, index (index)}<li>Game {number}: {reason}.</li>{/each}
        {#if all > listed.length}<li>And {counted(all - listed.length, 'other')}.</li>{/if}
      </ul>
    </details>
  {/if}
{/snippet}

<Notice {tone}>
  <p><strong>{file.name}</strong>: {parts.join(', ')}.</p>
  {#if file.problem}<p>It could not be read{isEmpty ? '' : ' to its end'}: {file.problem}.</p>{/if}
  {@render remarks(
    `${counted(file.skippedCount, 'game')} skipped`,
    file.skippedCount,
    file.skipped,
  )}
  {@render remarks(
    `${counted(file.noteCount, 'note')} on games that were kept`,
    file.noteCount,
    file.notes,
  )}
</Notice>

<style>
  p,
  li {
    overflow-wrap: anywhere;
  }
</style>
