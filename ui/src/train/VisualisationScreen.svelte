<!-- The three ways to train the picture of the board, and how deep it has held. -->
<script lang="ts">
  import { visualisationDays } from '../ipc/generated/commands';
  import { navigate } from '../platform/navigation.svelte';
  import { settings } from '../settings/settings.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import Switch from '../widgets/Switch.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import DepthChart from './DepthChart.svelte';
  import { PICTURE_KINDS } from './visualisation';

  const days = new LiveQuery(visualisationDays);
</script>

<Page title="Visualisation" places>
  <Card title="Exercises">
    <p class="muted">
      The moves come from your games and your rivals', and some tactics from the legends' games. An
      exercise is a little longer after a right answer, and shorter after a wrong one.
    </p>
    <div class="grid" style:--column="220px">
      {#each PICTURE_KINDS as { kind, name, about } (kind)}
        <div class="stack">
          <Button variant="primary" onclick={() => navigate('visualising', { kind })}>
            {name}
          </Button>
          <p>{about}</p>
        </div>
      {/each}
    </div>
    <Switch
      label="By ear"
      hint="The moves are spoken, and not written."
      bind:checked={settings.pictureByEar}
    />
  </Card>
  <Card title="How far ahead you can see">
    {#if days.error}
      <Notice tone="danger">{days.error}</Notice>
    {:else if days.value?.length}
      <DepthChart days={days.value} />
    {:else}
      <p class="muted">Each day's deepest right answer will show here.</p>
    {/if}
  </Card>
</Page>

<style>
  .stack {
    --gap: var(--space-2);
    align-content: start;
    font-size: var(--text-sm);
  }
</style>
