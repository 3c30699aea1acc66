<!-- The style of a rival or, without one, of the account's owner. -->
<script lang="ts">
  import { opposite } from '../board/squares';
  import { counted } from '../design/wording';
  import { startGame } from '../game/start';
  import type { Diagram } from '../ipc/generated/Diagram';
  import type { RivalId } from '../ipc/generated/RivalId';
  import { styleProfile } from '../ipc/generated/commands';
  import ReportProgress from '../jobs/ReportProgress.svelte';
  import { ReportTask } from '../jobs/reportTask.svelte';
  import { typicalOpponent } from '../opponents/typical';
  import OwnDownloads from '../people/OwnDownloads.svelte';
  import { jobsOfKind, knownRivals } from '../people/rivals.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Card from '../widgets/Card.svelte';
  import CitedGames from './CitedGames.svelte';
  import AxesChart from './AxesChart.svelte';
  import ScoreTable from './ScoreTable.svelte';
  import { describeRating } from '../people/wording';
  import ContrastCard from './ContrastCard.svelte';
  import NoGames from './NoGames.svelte';
  import ReportFrame from './ReportFrame.svelte';
  import TraitsCard from './TraitsCard.svelte';

  const { rival }: { rival: RivalId | null } = $props();
  const isDownloading = $derived(jobsOfKind('download').length > 0);
  /** One's own report is made again when it is settled which games are one's own. */
  const owner = $derived(rival ?? JSON.stringify([knownRivals().list?.me.aliases, isDownloading]));
  const report = new ReportTask((job) => {
    void owner;
    return styleProfile(job, rival);
  });
  const profile = $derived(report.value?.data);
  const person = $derived(rival === null ? undefined : ({ kind: 'rival', id: rival } as const));

  /** In a rival's games the rival keeps their side; in one's own, one keeps one's own. */
  function playOn({ fen, side }: Diagram, rating: number) {
    if (rival === null) void startGame({ opponent: typicalOpponent(rating), side, fen });
    else void startGame({ opponent: { kind: 'rival', id: rival }, side: opposite(side), fen });
  }
</script>

{#if rival === null && isDownloading}<Card><OwnDownloads /></Card>{/if}
{#if profile}
  {const onplay = $derived((diagram: Diagram) => playOn(diagram, profile.rating))}
  <ReportFrame title="The style of {profile.player}" text={report.value?.text}>
    <Card title="Portrait" data-report="portrait">
      <AxesChart
        axes={profile.axes}
        series={[
          {
            label: profile.player,
            color: 'accent',
            places: profile.axes.map((axis) => (axis.measured ? axis : null)),
          },
        ]}
      />
      <p class="portrait">{profile.portrait}</p>
      {#if profile.nearestLegend}<div>
          <Badge tone="info">Nearest legend: {profile.nearestLegend}</Badge>
        </div>{/if}
      <p class="muted">
        From {counted(profile.games, 'game')}. The middle is a typical player rated about {describeRating(
          profile.ownRating,
        )}. The true place lies within the band nine times in ten.
      </p>
      {#each profile.axes.filter(({ games }) => games.length > 0) as { id, poles, percentile, definition, games } (id)}
        <details>
          <summary>{poles[percentile > 50 ? 1 : 0]}: games that show it</summary>
          <p class="muted">{definition}</p>
          <CitedGames {games} {person} />
        </details>
      {/each}
    </Card>
    {#if profile.structures.length > 0}
      <Card title="Pawn structures" data-report="structures">
        <ScoreTable heading="Structure" rows={profile.structures}>
          {#snippet label({ name, games })}<details>
              <summary>{name}</summary><CitedGames {games} {person} />
            </details>{/snippet}
        </ScoreTable>
      </Card>
    {/if}
    <ContrastCard {profile} name={rival === null ? undefined : profile.player} />
    {const rows = $derived(profile.traits.filter(({ stable, tooEarly }) => stable && !tooEarly))}
    {#if rows.length > 0}<TraitsCard title="Single traits" {rows} {profile} {onplay} />{/if}
  </ReportFrame>
{:else if report.error?.kind === 'noGames'}
  <NoGames message={report.error.message} />
{:else}
  <Card><ReportProgress {report} label="Going through the games…" /></Card>
{/if}

<style>
  .portrait {
    max-width: 70ch;
    font-size: 1.0625rem;
  }
</style>
