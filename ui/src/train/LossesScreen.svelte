<!-- Why I lose. It fills in while the owner's games are reviewed. -->
<script lang="ts">
  import { usualTypical } from '../opponents/typical';
  import LossesReport from '../report/LossesReport.svelte';
  import NoGames from '../report/NoGames.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import ReviewProgress from './ReviewProgress.svelte';
  import ScopeFields from './ScopeFields.svelte';
  import { OwnLosses, allGames } from './losses.svelte';

  let scope = $state(allGames());
  const losses = new OwnLosses(() => scope);
</script>

<Page title="Why I lose" places wide>
  <ReviewProgress />
  <details>
    <summary>Limit to a period, an event or a speed</summary><ScopeFields
      bind:scope
      events={losses.value?.events ?? []}
      speeds={losses.value?.speeds ?? []}
    />
  </details>
  {#if losses.error}<Notice tone="danger">{losses.error}</Notice>
  {:else if losses.value?.ids.length === 0}<Notice>
      None of your games is within these limits.
    </Notice>
  {:else if losses.value}<LossesReport
      title="Why I lose"
      losses={losses.value}
      opponent={usualTypical()}
    />
  {:else if losses.value === null}
    <NoGames message="To see why you lose, say which games are yours, or play one." />
  {:else}
    <Loading />
  {/if}
</Page>
