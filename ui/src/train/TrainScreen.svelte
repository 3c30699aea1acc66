<!-- What is due today, whether mistakes are becoming rarer, and the saved positions. -->
<script lang="ts">
  import Target from '@lucide/svelte/icons/target';
  import { counted } from '../design/wording';
  import { drillDay } from '../ipc/generated/commands';
  import { href } from '../platform/address';
  import { navigate } from '../platform/navigation.svelte';
  import { settings } from '../settings/settings.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import Switch from '../widgets/Switch.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import SavedPositions from './SavedPositions.svelte';
  import ReviewProgress from './ReviewProgress.svelte';
  import TrendsCard from './TrendsCard.svelte';
  import { OwnLosses, reviewsSoFar } from './losses.svelte';

  const progress = $derived(reviewsSoFar());
  const day = new LiveQuery(() => (void progress, drillDay()));
  const losses = new OwnLosses();
</script>

<Page title="Drills" places>
  <ReviewProgress />
  <Card title="Due today">
    {#if day.error}
      <Notice tone="danger">{day.error}</Notice>
    {:else if !day.value}
      <Loading />
    {:else if day.value.total === 0}
      <p>
        Drills are made from the mistakes in <a href={href('losses')}>your own games</a>, and from
        the moves of
        <a href={href('repertoire')}>your repertoire</a> that your rivals are likeliest to call for. There
        are none yet.
      </p>
    {:else}
      {const { due, total, seen, nextDue, next } = $derived(day.value)}
      {#if next}
        <p class="due">
          <strong>{counted(due + day.value.new, 'drill')} due</strong>: {due} to repeat, and {day
            .value.new} new.
        </p>
        <Switch
          label="Blindfold"
          hint="The position is given in words."
          bind:checked={settings.blindfoldDrills}
        />
        <div>
          <Button variant="primary" icon={Target} onclick={() => navigate('drill')}>
            Start drilling
          </Button>
        </div>
      {:else}
        <p class="due">
          <strong>Nothing more is due.</strong>
          {#if nextDue}The next are on {nextDue}.{/if}
        </p>
      {/if}
      <p class="muted">
        You have met {seen} of {counted(total, 'drill')}. Each comes back just before you would
        forget it.
      </p>
    {/if}
  </Card>
  {#if losses.value}<TrendsCard trends={losses.value.report.data.trends} />{/if}
  <SavedPositions />
</Page>

<style>
  .due {
    font-size: var(--text-lg);
  }
</style>
