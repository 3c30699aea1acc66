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
    <Card title="Portrait">
      <p class="portrait">{profile.portrait}</p>
      <div class="row">
        <Badge>{counted(profile.games, 'game')}</Badge>
        {#if profile.nearestLegend}<Badge tone="info">
            Nearest legend: {profile.nearestLegend}
          </Badge>{/if}
      </div>
    </Card>
    {const rows = $derived(
      profile.standOut.flatMap((id) => profile.traits.filter(({ about }) => about.id === id)),
    )}
    {#if rows.length > 0}<TraitsCard title="What stands out" {rows} {profile} {onplay} />{/if}
    <ContrastCard contrast={profile.contrast} name={rival === null ? undefined : profile.player} />
    <TraitsCard title="All traits" rows={profile.traits} {profile} {onplay} />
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
