<!-- A new rival; or, with the parameter `into`, more games for one. -->
<script lang="ts">
  import type { FoundPerson } from '../ipc/generated/FoundPerson';
  import type { Profile } from '../ipc/generated/Profile';
  import type { Site } from '../ipc/generated/Site';
  import { currentImport } from '../jobs/importing.svelte';
  import PgnImport from '../library/PgnImport.svelte';
  import PersonPicker from '../people/PersonPicker.svelte';
  import ThisIsMe from '../people/ThisIsMe.svelte';
  import { findRival } from '../people/rivals.svelte';
  import UsernameLookup from '../people/UsernameLookup.svelte';
  import { route } from '../platform/navigation.svelte';
  import Card from '../widgets/Card.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import RatingOnlyForm from './RatingOnlyForm.svelte';
  import RivalForm from './RivalForm.svelte';

  const into = $derived(findRival(Number(route.params.into)));
  let from = $state<Site | 'pgn' | 'none'>(route.params.from === 'pgn' ? 'pgn' : 'lichess');
  let profile = $state<Profile | null>(null);

  const summary = $derived(currentImport().task.busy ? null : currentImport().summary);
  let chosen = $state.raw<FoundPerson>();
  // Once shown, the form stays through a search, so that what was typed in it is kept.
  let hasPeople = $state(false);

  function choose(found: FoundPerson | undefined) {
    chosen = found;
    hasPeople ||= found !== undefined;
  }

  // Files can be dropped while another source is showing.
  $effect(() => {
    if (currentImport().task.busy) from = 'pgn';
  });
</script>

<Page title={into ? `More games for ${into.name}` : 'Add a rival'} back>
  <Card>
    <Segmented
      label="Where are their games?"
      bind:value={from}
      options={[
        { value: 'lichess', label: 'Lichess' },
        { value: 'chesscom', label: 'Chess.com' },
        { value: 'pgn', label: 'PGN' },
        ...(into ? [] : [{ value: 'none', label: 'None' } as const]),
      ]}
    />
    {#if from === 'none'}
      <RatingOnlyForm />
    {:else if from !== 'pgn'}
      <UsernameLookup site={from} bind:profile />
    {:else}
      <PgnImport />
      {#if summary?.namesPlayers === false && summary.files.some((file) => file.games > 0)}
        <Notice tone="warn">
          These games name no players. To make a rival, they need White and Black tags.
        </Notice>
      {/if}
      {#if !currentImport().task.busy}
        <PersonPicker label="Whom do you want to copy?" onchoose={choose} />
        {#if hasPeople && !into}<div><ThisIsMe {chosen} /></div>{/if}
      {/if}
    {/if}
  </Card>
  {#if from === 'pgn' && hasPeople && !currentImport().task.busy}
    <Card><RivalForm alias={chosen?.person} download={false} {into} /></Card>
  {:else if from !== 'pgn' && from !== 'none' && profile}
    {const { username, site } = $derived(profile.handle)}
    <Card><RivalForm alias={{ name: username, fideId: null, site }} download {into} /></Card>
  {/if}
</Page>
