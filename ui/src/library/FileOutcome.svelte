<!-- What was read from one file, and what was left out and why. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { FileSummary } from '../ipc/generated/FileSummary';
  import type { GameRemark } from '../ipc/generated/GameRemark';
  import type { Mendable } from '../ipc/generated/Mendable';
  import { mend } from '../ipc/generated/commands';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { toast, toastError } from '../widgets/toasts.svelte';
  import { mendDraft } from './mending.svelte';

  const { file }: { file: FileSummary } = $props();
  const isEmpty = $derived(file.games + file.duplicates === 0);
  const draft = mendDraft();
  const isPartial = $derived(
    file.problem || file.skippedCount || file.notes.some(({ mendable }) => mendable),
  );
  const tone = $derived(isEmpty ? 'danger' : isPartial ? 'warn' : 'good');
  const parts = $derived(
    [
      isEmpty ? 'no games found' : counted(file.games, 'game'),
      file.known > 0 && `${file.known.toLocaleString('en')} already in your library`,
      file.enriched > 0 && `${file.enriched.toLocaleString('en')} with new moves, notes or tags`,
      file.duplicates > 0 && `${counted(file.duplicates, 'duplicate')} left out`,
    ].filter(Boolean),
  );

  async function openToMend(game: Mendable) {
    if (game.kind === 'cut') return navigate('mend', { id: game.id });
    draft.mending = (await mend(game.text)) ?? undefined;
    if (draft.mending) navigate('mend', { from: 'file' });
    else toast('This game is too long to be mended here.', 'danger');
  }
</script>

{#snippet remarks(title: string, all: number, listed: GameRemark[])}
  {#if all > 0}
    <details open={all <= 3}>
      <summary>{title}</summary>
      <ul class="plain-list">
        {#each listed as { number, reason, mendable }, index (index)}
          <li>
            <span class="grow">Game {number}: {reason}.</span>
            {#if mendable}
              <Button
                label="Mend game {number}"
                onclick={() => openToMend(mendable).catch(toastError)}
              >
                Mend
              </Button>
            {/if}
          </li>
        {/each}
        {#if all > listed.length}<li>And {counted(all - listed.length, 'other')}.</li>{/if}
      </ul>
    </details>
  {/if}
{/snippet}

<Notice {tone}>
  <p><strong>{file.name}</strong>: {parts.join(', ')}.</p>
  {#if file.changed}<p>The file had changed, so it was read again from its start.</p>{/if}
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
  span {
    overflow-wrap: anywhere;
  }
  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-top: var(--space-1);
  }
</style>
