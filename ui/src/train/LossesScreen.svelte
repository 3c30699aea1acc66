<!-- Why I lose. It fills in while the owner's games are reviewed. -->
<script lang="ts">
  import { usualTypical } from '../opponents/typical';
  import LossesReport from '../report/LossesReport.svelte';
  import NoGames from '../report/NoGames.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import ReviewProgress from './ReviewProgress.svelte';
  import { OwnLosses } from './losses.svelte';

  const losses = new OwnLosses();
</script>

<Page title="Why I lose" places wide>
  <ReviewProgress />
  {#if losses.value}
    <LossesReport title="Why I lose" losses={losses.value} opponent={usualTypical()} />
  {:else if losses.value === null}
    <NoGames message="To see why you lose, say which games are yours, or play one." />
  {:else if losses.error}
    <Notice tone="danger">{losses.error}</Notice>
  {:else}
    <Loading />
  {/if}
</Page>
