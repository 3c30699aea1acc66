<!-- A rival's habitual errors, and traps on any sound line. -->
<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import { opposite } from '../board/squares';
  import { counted } from '../design/wording';
  import { startGame } from '../game/start';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { RivalId } from '../ipc/generated/RivalId';
  import { scouting } from '../ipc/generated/commands';
  import ReportProgress from '../jobs/ReportProgress.svelte';
  import { ReportTask } from '../jobs/reportTask.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import BarList from './BarList.svelte';
  import FindingsCard from './FindingsCard.svelte';
  import ReportFrame from './ReportFrame.svelte';
  import TrapsCard from './TrapsCard.svelte';
  import { SIDES, capitalised, chanceRow } from './wording';

  const { rival }: { rival: RivalId } = $props();
  const report = new ReportTask((job) => scouting(job, rival));
  let theirs = $state<PlayerSide>('white');

  function onplay(moves: string[]) {
    void startGame({ opponent: { kind: 'rival', id: rival }, side: opposite(theirs), moves });
  }
</script>

{#if report.value}
  {const { player, sides } = $derived(report.value.data)}
  {const { errors, traps } = $derived(sides[theirs])}
  <Segmented
    label="When {player} has"
    options={SIDES.map((value) => ({
      value,
      label: `${capitalised(value)}, ${counted(sides[value].games, 'game')}`,
    }))}
    bind:value={theirs}
  />
  {#key theirs}
    <ReportFrame title="{player} as {capitalised(theirs)}" text={report.value.text}>
      <div data-controls>
        <Button
          icon={BookOpen}
          onclick={() => navigate('analysis', { rival, side: opposite(theirs) })}
        >
          Their openings
        </Button>
      </div>
      <TrapsCard
        {traps}
        none="No sound line was found in which they are likely to go wrong."
        {onplay}
      />
      <FindingsCard
        noun="habitual error"
        findings={errors}
        title={({ source }) => `${source}?`}
        none="None of the opening moves that they repeat is an error."
        {onplay}
      >
        {#snippet figures({ times, games, loss })}
          <BarList most={1} rows={[chanceRow('They play it', times / games)]} />
          <p class="muted">
            In {times} of {counted(games, 'game')}. It loses {Math.round(loss)} points of winning chances.
          </p>
        {/snippet}
      </FindingsCard>
    </ReportFrame>
  {/key}
{:else}
  <Card><ReportProgress {report} label="Looking for traps…" /></Card>
{/if}
