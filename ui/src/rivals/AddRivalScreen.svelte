<!-- A new rival; or, with the parameter `into`, more games for one. -->
<script lang="ts">
  import type { Profile } from '../ipc/generated/Profile';
  import type { Site } from '../ipc/generated/Site';
  import { importing } from '../library/importing.svelte';
  import PgnImport from '../library/PgnImport.svelte';
  import { route } from '../shell/navigation.svelte';
  import Card from '../widgets/Card.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import PlanForm from './PlanForm.svelte';
  import PlayerPicker from './PlayerPicker.svelte';
  import { findRival } from './rivals.svelte';
  import UsernameLookup from './UsernameLookup.svelte';

  const into = $derived(findRival(Number(route.params.into)));
  let from = $state<Site | 'pgn'>(route.params.from === 'pgn' ? 'pgn' : 'lichess');
  let profile = $state<Profile | null>(null);

  const summary = $derived(importing.task.busy ? null : importing.summary);
  const players = $derived(summary?.players ?? []);
  let chosen = $derived(players[0]?.name ?? '');
  const found = $derived(
    from === 'pgn'
      ? chosen && { player: chosen }
      : profile && { player: profile.handle.username, site: profile.handle.site },
  );

  // Files can be dropped while another source is showing.
  $effect(() => {
    if (importing.task.busy) from = 'pgn';
  });
</script>

<Page title={into ? `More games for ${into.name}` : 'Add a rival'} back>
  <Card>
    <Segmented
      label="Where are their games?"
      bind:value={() => from, (value) => ([from, profile] = [value, null])}
      options={[
        { value: 'lichess', label: 'Lichess' },
        { value: 'chesscom', label: 'Chess.com' },
        { value: 'pgn', label: 'PGN' },
      ]}
    />
    {#if from !== 'pgn'}
      <UsernameLookup site={from} bind:profile />
    {:else}
      <PgnImport />
      {#if players.length > 0}
        <PlayerPicker {players} bind:chosen />
      {:else if summary?.files.some((file) => file.games > 0)}
        <Notice tone="warn">
          These games name no players. To make a rival, they need White and Black tags.
        </Notice>
      {/if}
    {/if}
  </Card>
  {#if found}<Card><PlanForm {...found} {into} /></Card>{/if}
</Page>
