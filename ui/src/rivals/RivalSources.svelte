<!-- Where a rival's games come from, and the ways to change them. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import X from '@lucide/svelte/icons/x';
  import { mayReach } from '../accounts/contact.svelte';
  import { counted } from '../design/wording';
  import type { GameFilter } from '../ipc/generated/GameFilter';
  import type { Rival } from '../ipc/generated/Rival';
  import type { SourceSummary } from '../ipc/generated/SourceSummary';
  import { copyMe, refreshRival, removeSource } from '../ipc/generated/commands';
  import FilterFields from '../library/FilterFields.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import ChessResults from './ChessResults.svelte';
  import { describeFilter, describeSource } from './wording';

  const { rival }: { rival: Rival } = $props();
  const isOnline = $derived(rival.sources.some(({ source }) => 'handle' in source));
  let removing = $state.raw<SourceSummary | null>(null);
  let filter = $state<GameFilter | null>(null);

  async function retrain() {
    const sites = rival.sources.map(({ source }) =>
      'handle' in source ? source.handle.site : null,
    );
    if (!(await mayReach(sites))) return;
    if (rival.own && !filter) await copyMe(rival.recipe.subject !== 'player');
    else await refreshRival(rival.id, filter);
    filter = null;
  }
</script>

<Card title="Where the games come from">
  {#if rival.recipe.subject !== 'player'}
    <p class="muted">A nemesis: it learns from the winners of the games that these players lost.</p>
  {/if}
  {#each rival.sources as summary (summary.id)}
    {const { source, games, report } = $derived(summary)}
    <div>
      <p class="row">
        <span class="grow">{describeSource(source)}</span>
        {#if source.kind !== 'rating'}<span class="muted figures">
            {counted(games, 'game')}
          </span>{/if}
        {#if rival.sources.length > 1}<Button
            variant="quiet"
            icon={X}
            label="Remove {describeSource(source)}"
            onclick={() => (removing = summary)}
          />{/if}
      </p>
      {#each Object.entries(report.skipped) as [reason, amount] (reason)}
        <p class="muted">{counted(amount ?? 0, 'game')} skipped: {reason}.</p>
      {/each}
    </div>
    {#if report.problem}<Notice tone="warn">{report.problem}</Notice>{/if}
  {/each}
  <p class="muted">{describeFilter(rival.recipe.filter)}.</p>
  {#if rival.model?.games === 0}<ChessResults />{/if}
  {#each rival.model?.leftOut ?? [] as sentence (sentence)}<Notice tone="warn">
      {sentence}
    </Notice>{/each}
  <div class="row">
    <Button icon={RefreshCw} onclick={() => retrain().catch(toastError)}>
      {!rival.model ? 'Train' : isOnline ? 'Fetch new games' : 'Retrain'}
    </Button>
    <Button icon={Plus} onclick={() => navigate('add-rival', { into: rival.id })}>Add games</Button>
    <Button
      icon={SlidersHorizontal}
      onclick={() => (filter = $state.snapshot(rival.recipe.filter))}
    >
      Filters
    </Button>
  </div>
</Card>

{#if removing}
  {const { id, source } = $derived(removing)}
  <Confirm
    title="Remove these games?"
    message="{describeSource(source)}: the rival is trained again without them."
    action="Remove and retrain"
    onconfirm={() => removeSource(rival.id, id).catch(toastError)}
    onclose={() => (removing = null)}
  />
{/if}

{#if filter}
  <Dialog title="Which games to learn from" onclose={() => (filter = null)}>
    <TaskForm action="Retrain" work={retrain}><FilterFields bind:filter /></TaskForm>
  </Dialog>
{/if}
