<!-- A rival's habitual errors, and traps on any sound line. It says nothing of what it did not find. -->
<script lang="ts">
  import { opposite, sideName } from '../board/squares';
  import { counted } from '../design/wording';
  import { startGame } from '../game/start';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { RivalId } from '../ipc/generated/RivalId';
  import { scouting } from '../ipc/generated/commands';
  import ReportProgress from '../jobs/ReportProgress.svelte';
  import { ReportTask } from '../jobs/reportTask.svelte';
  import Card from '../widgets/Card.svelte';
  import BarList from './BarList.svelte';
  import FindingsCard from './FindingsCard.svelte';
  import TrapsCard from './TrapsCard.svelte';
  import { chanceRow, SIDES } from './wording';

  const { rival }: { rival: RivalId } = $props();

  const report = new ReportTask((job) => scouting(job, rival));
  const play = (theirs: PlayerSide) => (moves: string[]) =>
    void startGame({ opponent: { kind: 'rival', id: rival }, side: opposite(theirs), moves });
</script>

{#if report.value}
  {const { sides } = $derived(report.value.data)}
  {#each SIDES.filter((side) => sides[side].games > 0) as side (side)}
    {const { errors, traps } = $derived(sides[side])}
    <FindingsCard
      heading="Errors that they repeat with {sideName(side)}"
      noun="error"
      findings={errors}
      title={({ source }) => `${source}?`}
      onplay={play(side)}
    >
      {#snippet figures({ times, games, loss })}
        <BarList most={1} rows={[chanceRow('They play it', times / games)]} />
        <p class="muted">
          In {times} of {counted(games, 'game')}. It costs {Math.round(loss)}% in winning chances.
        </p>
      {/snippet}
    </FindingsCard>
    <TrapsCard heading="Traps when they have {sideName(side)}" {traps} onplay={play(side)} />
  {/each}
{:else}
  <Card><ReportProgress {report} label="Looking for their errors, and for traps…" /></Card>
{/if}
