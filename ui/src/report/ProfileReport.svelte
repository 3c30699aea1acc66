<!-- The style of a rival or, without one, of the account's owner. -->
<script lang="ts">
  import Fingerprint from '@lucide/svelte/icons/fingerprint';
  import type { Diagram } from '../ipc/generated/Diagram';
  import type { RivalId } from '../ipc/generated/RivalId';
  import type { StyleProfile } from '../ipc/generated/StyleProfile';
  import { styleProfile } from '../ipc/generated/commands';
  import { fetchMyGames } from '../people/claiming';
  import OwnDownloads from '../people/OwnDownloads.svelte';
  import WhoAmI from '../people/WhoAmI.svelte';
  import { startGame } from '../play/start';
  import { jobsOfKind, known } from '../rivals/rivals.svelte';
  import { navigate } from '../shell/navigation.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import BarList from './BarList.svelte';
  import ContrastCard from './ContrastCard.svelte';
  import LessonsCard from './LessonsCard.svelte';
  import Pending from './Pending.svelte';
  import Sheet from './Sheet.svelte';
  import Tile from './Tile.svelte';
  import TraitsCard from './TraitsCard.svelte';
  import { Making } from './making.svelte';
  import { typicalOpponent } from './sparring';
  import { capitalised, counted, otherSide } from './wording';

  const { rival }: { rival: RivalId | null } = $props();
  const isDownloading = $derived(jobsOfKind('download').length > 0);
  /** One's own report is made again when it is settled which games are one's own. */
  const owner = $derived(rival ?? JSON.stringify([known.list?.me.aliases, isDownloading]));
  const making = new Making((job) => {
    void owner;
    return styleProfile(job, rival);
  });
  const profile = $derived(making.value?.data);

  /** In a rival's games the rival keeps their side; in one's own, one keeps one's own. */
  function playOn({ fen, side }: Diagram, rating: number) {
    if (rival === null) void startGame({ opponent: typicalOpponent(rating), side, fen });
    else void startGame({ opponent: { kind: 'rival', id: rival }, side: otherSide(side), fen });
  }

  function tactics({ tactics: all }: StyleProfile, role: string) {
    const rows = all.filter((tactic) => tactic.role === role);
    return rows.map(({ name, count }) => ({
      label: capitalised(name),
      value: count,
      text: String(count),
    }));
  }
</script>

{#if rival === null && isDownloading}<Card><OwnDownloads /></Card>{/if}
{#if profile}
  {const onplay = $derived((diagram: Diagram) => playOn(diagram, profile.rating))}
  <Sheet title="The style of {profile.player}" text={making.value?.text}>
    <Card title="Portrait">
      <p class="portrait">{profile.portrait}</p>
      <div class="row">
        <Badge>{counted(profile.games, 'game')}</Badge>
        {#if profile.nearestLegend}<Badge tone="info">
            Nearest legend: {profile.nearestLegend}
          </Badge>{/if}
      </div>
    </Card>
    <TraitsCard {profile} {onplay} />
    <Card title="Tactics">
      <p class="muted">
        What a quick search saw in the newest {counted(profile.searchedGames, 'game')}.
      </p>
      <div class="row">
        {#each ['missed', 'allowed'] as role (role)}
          {const rows = $derived(tactics(profile, role))}
          <Tile>
            <h3>{capitalised(role)}</h3>
            {#if rows.length > 0}<BarList {rows} most={profile.tactics[0]?.count} />{:else}<p
                class="muted"
              >
                None.
              </p>{/if}
          </Tile>
        {/each}
      </div>
    </Card>
    <ContrastCard contrast={profile.contrast} name={rival === null ? undefined : profile.player} />
    {#if profile.workOn.length > 0}
      <LessonsCard
        title={rival === null ? 'To work on' : 'What they should work on'}
        lessons={profile.workOn}
        {onplay}
      />
    {/if}
  </Sheet>
{:else if making.error?.kind === 'noGames'}
  <EmptyState icon={Fingerprint} title="No games of yours yet" message={making.error.message}>
    <Button variant="primary" onclick={() => navigate('play')}>Play a game</Button>
    <WhoAmI />
    {#if !isDownloading && known.list?.me.aliases.some(({ site }) => site)}<Button
        onclick={() => fetchMyGames().catch(toastError)}
      >
        Fetch my games
      </Button>{/if}
  </EmptyState>
{:else}
  <Card><Pending {making} label="Going through the games…" /></Card>
{/if}

<style>
  .portrait {
    max-width: 70ch;
    font-size: 1.0625rem;
  }
</style>
