<!-- The last series, if there is one: its score, its games, and its PGN. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { counted } from '../design/wording';
  import type { SeriesView } from '../ipc/generated/SeriesView';
  import * as core from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import { score } from '../library/wording';
  import { href } from '../platform/address';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Notice from '../widgets/Notice.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';
  import Spinner from '../widgets/Spinner.svelte';
  import { copyText } from '../widgets/clipboard';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import { tellSaved, toastError } from '../widgets/toasts.svelte';
  import SeriesStanding from './SeriesStanding.svelte';

  let changes = $state(0);
  let discarding = $state(false);
  const task = new Task();
  const latest = new LiveQuery(() => {
    void changes;
    return core.series();
  });
  const series = $derived(latest.value);
  const problem = $derived(latest.error ?? task.error?.message ?? series?.problem);
  const isNew = $derived(series?.running && series.games.length === 0);

  $effect(() => core.onSeriesChanged(() => changes++));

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
      {const { games, length, running, first, second, seed } = $derived(series)}
      <SeriesStanding {series} />
      {#if games.length < length}
        <div class="row">
          {#if running}<Spinner />{/if}
          <p class="grow">
            {running ? `Playing game ${games.length + 1}` : `Stopped after ${games.length}`} of {length}
          </p>
          {#if running || series.canResume}<Button
              icon={running ? Square : Play}
              busy={task.busy}
              onclick={() => task.run(running ? core.stopSeries : core.resumeSeries)}
            >
              {running ? 'Stop' : 'Resume'}
            </Button>{/if}
        </div>
        <ProgressBar label="Games played" fraction={games.length / length} />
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
