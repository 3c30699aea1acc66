<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import Eye from '@lucide/svelte/icons/eye';
  import ListOrdered from '@lucide/svelte/icons/list-ordered';
  import { parseTimeControl } from '../game/time';
  import type { Matchup } from '../ipc/generated/Matchup';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import { startWatching, watchedGame } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import { keyOf, remembered } from '../opponents/ids';
  import { LineupQuery } from '../opponents/lineup.svelte';
  import { href } from '../platform/address';
  import { navigate } from '../platform/navigation.svelte';
  import ClockChoice from '../play/ClockChoice.svelte';
  import StartChoice from '../play/StartChoice.svelte';
  import { settings } from '../settings/settings.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import PlayerChoice from './PlayerChoice.svelte';
  import SeriesCard from './SeriesCard.svelte';
  import SeriesDialog from './SeriesDialog.svelte';
  import { playback, watchStart } from './playback.svelte';

  const FISCHER: OpponentId = { kind: 'legend', legend: 'fischer' };
  const CARLSEN: OpponentId = { kind: 'legend', legend: 'carlsen' };

  const lineup = new LineupQuery();
  const watched = new LiveQuery(watchedGame);
  const starting = new Task();
  const draft = watchStart();
  let plansSeries = $state(false);
  const white = $derived(
    (lineup.value && remembered(settings.watchWhite, lineup.value)) ?? FISCHER,
  );
  const black = $derived(
    (lineup.value && remembered(settings.watchBlack, lineup.value)) ?? CARLSEN,
  );
  const matchup: Matchup = $derived({
    white,
    black,
    start: draft.line,
    clock: parseTimeControl(settings.watchControl),
    seed: null,
  });

  function swap() {
    [settings.watchWhite, settings.watchBlack] = [keyOf(black), keyOf(white)];
  }

  const watch = () =>
    starting.run(async () => {
      await startWatching(matchup);
      playback().reset();
      navigate('watched');
    });
</script>

<Page title="Watch" subtitle="Any two opponents, against each other" places>
  {#if watched.value}
    {const { players, result } = $derived(watched.value)}
    <Notice>
      {players.white.name} against {players.black.name} is {result ? 'over' : 'paused'}.
      <a href={href('watched')}>Go back to it</a>.
    </Notice>
  {/if}
  {#if lineup.value}
    <Card title="Players">
      {#snippet actions()}
        <Button variant="quiet" icon={ArrowLeftRight} onclick={swap}>Swap sides</Button>
      {/snippet}
      <div class="pair">
        <PlayerChoice
          side="white"
          lineup={lineup.value}
          bind:opponent={() => white, (id) => (settings.watchWhite = keyOf(id))}
        />
        <PlayerChoice
          side="black"
          lineup={lineup.value}
          bind:opponent={() => black, (id) => (settings.watchBlack = keyOf(id))}
        />
      </div>
      <ClockChoice bind:control={settings.watchControl} />
    </Card>
    <Card title="Starting position"><StartChoice {draft} withEditor={false} /></Card>
    {#if starting.error}<Notice tone="danger">{starting.error.message}</Notice>{/if}
    <div class="pair">
      <Button variant="primary" icon={Eye} busy={starting.busy} onclick={watch}>
        Watch a game
      </Button>
      <Button icon={ListOrdered} onclick={() => (plansSeries = true)}>Run a series</Button>
    </div>
    <SeriesCard />
  {:else if lineup.error}
    <Notice tone="danger">{lineup.error}</Notice>
  {:else}
    <Loading />
  {/if}
</Page>

{#if plansSeries}<SeriesDialog {matchup} onclose={() => (plansSeries = false)} />{/if}

<style>
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(260px, 100%), 1fr));
    gap: var(--space-2) var(--space-3);
  }
</style>
