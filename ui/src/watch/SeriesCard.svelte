<!-- The last series, if there is one: its score, its games, and its PGN. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { counted } from '../design/wording';
  import type { SeriesView } from '../ipc/generated/SeriesView';
  import * as core from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import JobRow from '../jobs/JobRow.svelte';
  import { score } from '../library/wording';
  import { jobsOfKind, knownRivals } from '../people/rivals.svelte';
  import { href } from '../platform/address';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { copyText } from '../widgets/clipboard';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import { tellSaved, toastError } from '../widgets/toasts.svelte';
  import SeriesStanding from './SeriesStanding.svelte';

  let discarding = $state(false);
  const task = new Task();
  const [job] = $derived(jobsOfKind('series'));
  const latest = new LiveQuery(() => {
    void [knownRivals().list, job?.status];
    return core.series();
  });
  const series = $derived(latest.value);
  const problem = $derived(latest.error ?? task.error?.message ?? series?.problem);
  const isNew = $derived(job && series?.games.length === 0);

  const copy = () => core.seriesPgn().then((pgn) => copyText(pgn, 'PGN'), toastError);
  const save = ({ first, second }: SeriesView) =>
    tellSaved('PGN', core.saveSeries(`${first} vs ${second}`));

  function showIfNew(card: HTMLElement) {
    if (isNew) card.scrollIntoView({ block: 'nearest' });
  }
</script>

{#if series || latest.error}
  <Card title="Series" aria-label="Series" {@attach showIfNew}>
    {#snippet actions()}
      <Button
        variant="quiet"
        icon={Trash}
        label="Discard the series"
        onclick={() => (discarding = true)}
      />
    {/snippet}
    {#if problem}<Notice tone="warn">{problem}</Notice>{/if}
    {#if series}
      {const { games, length, first, second, seed } = $derived(series)}
      <SeriesStanding {series} />
      {#if job && (series.canResume || job.status.state !== 'failed')}
        <JobRow {job} />
      {:else if games.length < length && !series.canResume}
        <Notice tone="warn">A rival of this series was deleted, so it cannot go on.</Notice>
      {/if}
      {#if games.length > 0}
        <ol class="plain-list" aria-label="Games">
          {#each games as { result, firstWon }, index (index)}
            {const outcome = $derived(
              firstWon === null ? 'drawn' : `won by ${firstWon ? first : second}`,
            )}
            <li>
              <a
                href={href('series-game', { index })}
                class={{ won: firstWon, lost: firstWon === false }}
                title="{score(result)}, {outcome}"
              >
                <span class="muted">Game {index + 1}</span>
                {firstWon === null ? 'Drew' : firstWon ? 'Won' : 'Lost'}
              </a>
            </li>
          {/each}
        </ol>
        <div class="row">
          <p class="muted grow">{counted(games.length, 'game')}, seed {seed}</p>
          <Button icon={Copy} onclick={copy}>Copy PGN</Button>
          <Button icon={Download} label="Save PGN" onclick={() => save(series)} />
        </div>
      {/if}
    {/if}
  </Card>
{/if}

{#if discarding}
  <Confirm
    title="Discard the series?"
    message="Its games are lost, unless you have saved their PGN."
    action="Discard"
    onconfirm={() => task.run(core.discardSeries)}
    onclose={() => (discarding = false)}
  />
{/if}

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(68px, 1fr));
    gap: var(--space-1);
    max-height: 220px;
    overflow-y: auto;
  }
  a {
    display: grid;
    place-content: center;
    min-height: var(--target);
    border-radius: 8px;
    outline-offset: -2px;
    background: var(--surface-2);
    color: var(--text);
    font-size: var(--text-sm);
    font-weight: 600;
    line-height: 1.2;
    text-align: center;
    text-decoration: none;
  }
  a .muted {
    font-size: var(--text-xs);
    font-weight: 450;
  }
  .won {
    background: var(--good-soft);
  }
  .lost {
    background: var(--danger-soft);
  }
</style>
