<!-- Where a player's points go: the three costliest findings, and then the figures behind them. -->
<script lang="ts">
  import { opposite } from '../board/squares';
  import { counted } from '../design/wording';
  import { startGame } from '../game/start';
  import type { Diagram } from '../ipc/generated/Diagram';
  import type { Finding } from '../ipc/generated/Finding';
  import type { Losses } from '../ipc/generated/Losses';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import Badge from '../widgets/Badge.svelte';
  import Card from '../widgets/Card.svelte';
  import BarList from './BarList.svelte';
  import EndingsCard from './EndingsCard.svelte';
  import LessonsCard from './LessonsCard.svelte';
  import SourceGames from './SourceGames.svelte';
  import ScoresCard from './ScoresCard.svelte';
  import ReportFrame from './ReportFrame.svelte';
  import StatTile from './StatTile.svelte';
  import { capitalised, results } from './wording';

  /** `opponent` is the rival whose report it is, or whom the owner plays on against. */
  const { title, losses, opponent }: { title: string; losses: Losses; opponent: OpponentId } =
    $props();
  const LEADING = 3;
  const { ids, report } = $derived(losses);
  const { findings, scores, tactics, periods, clock, workOn, endings, reviewed, ...rest } =
    $derived(report.data);

  /** In a rival's games the rival keeps their side; in one's own, one keeps one's own. */
  function onplay({ fen, side }: Diagram) {
    void startGame({ opponent, side: opponent.kind === 'rival' ? opposite(side) : side, fen });
  }
</script>

{#snippet finding({ title, text, sample, cost, games }: Finding)}
  <StatTile>
    <h3>{title}</h3>
    <div class="row">
      <Badge tone="warn">About {Math.round(cost)} Elo</Badge><Badge>
        {sample}
      </Badge>
    </div>
    <p>{text}</p>
    <SourceGames title="The games" {games} {ids} />
  </StatTile>
{/snippet}

<ReportFrame {title} text={report.text}>
  <Card title="What costs most" data-report="findings">
    <div class="grid findings">
      {#each findings.slice(0, LEADING) as leading (leading.cause)}
        {@render finding(leading)}
      {:else}
        <p>It is too early to tell: no fault has shown in three games yet.</p>
      {/each}
    </div>
    <p class="muted">
      From {counted(rest.counted, 'game')}, {reviewed} of them reviewed. A dropped point counts as 20
      rating points, and one game can count in several findings.
    </p>
    {#if findings.length > LEADING}
      <details>
        <summary>Smaller findings</summary>
        <div class="grid findings">
          {#each findings.slice(LEADING) as smaller (smaller.cause)}{@render finding(
              smaller,
            )}{/each}
        </div>
      </details>
    {/if}
  </Card>
  {#if workOn.length > 0}<LessonsCard title="To work on" lessons={workOn} {onplay} />{/if}
  {#if endings.length > 0}<EndingsCard {endings} />{/if}
  {#if scores.length > 0}<ScoresCard {scores} />{/if}
  <Card title="Mistakes">
    {#if tactics.length > 0}
      <BarList
        rows={tactics.slice(0, 8).map(({ name, role, count }) => ({
          label: `${capitalised(name)} ${role}`,
          value: count,
          text: String(count),
        }))}
      />
    {/if}
    <p>{clock}</p>
    {#if rest.losses.length > 0}<SourceGames
        title="How each loss was decided"
        games={rest.losses}
        {ids}
      />{/if}
  </Card>
  {#if periods}
    <Card title="This period beside the last">
      <div class="row">
        {#each [periods.last, periods.this] as { dates, games, record, expected, mistakes }, isNewer (isNewer)}
          <StatTile>
            <h3>{isNewer ? `The newest ${games} games` : `The ${games} before`}</h3>
            <p class="muted">{dates}</p>
            <p>
              {results(record)}: {record.wins + record.draws / 2} points for {expected.toFixed(1)} expected.
            </p>
            {#if mistakes !== null}<p>{mistakes.toFixed(1)} mistakes in 100 moves.</p>{/if}
          </StatTile>
        {/each}
      </div>
      <p>{periods.verdict}</p>
    </Card>
  {/if}
</ReportFrame>

<style>
  .findings {
    grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr));
  }
</style>
