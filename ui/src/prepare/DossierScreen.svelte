<!-- A rival as a player: their openings, form and errors. Their copy's own affairs come last. -->
<script lang="ts">
  import { dossier } from '../ipc/generated/commands';
  import JobRow from '../jobs/JobRow.svelte';
  import { findRival, knownRivals } from '../people/rivals.svelte';
  import { navigate, route } from '../platform/navigation.svelte';
  import ScoutingReport from '../report/ScoutingReport.svelte';
  import { SIDES } from '../report/wording';
  import RivalCopy from '../rivals/RivalCopy.svelte';
  import RivalSources from '../rivals/RivalSources.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import Notice from '../widgets/Notice.svelte';
  import CitedGames from '../report/CitedGames.svelte';
  import PersonPage from './PersonPage.svelte';
  import SideDossier from './SideDossier.svelte';

  const id = Number(route.params.id);
  const person = { kind: 'rival', id } as const;
  const rival = $derived(findRival(id));
  const jobs = $derived(knownRivals().list?.jobs.filter((job) => job.rival === id) ?? []);
  const games = $derived(rival?.model?.games ?? 0);
  const isOnePerson = $derived(rival?.recipe.subject === 'player');
  const found = new LiveQuery(() => (games > 0 ? dossier(id) : undefined));
</script>

<PersonPage {person}>
  {#each jobs.filter(({ kind }) => kind !== 'improve') as job (job.id)}<Card>
      <JobRow {job} />
    </Card>{/each}
  {#if found.error}<Notice tone="danger">{found.error}</Notice>{/if}
  {#if found.value}
    {const { sides, form, newest } = $derived(found.value)}
    <div class="grid" style:--column="330px">
      {#each SIDES as side (side)}<SideDossier rival={id} {side} dossier={sides[side]} />{/each}
    </div>
    <Card title="Their newest games">
      {#if form && isOnePerson}<p>{form}</p>{/if}
      <CitedGames games={newest} {person} />
    </Card>
    {#key games}<ScoutingReport rival={id} />{/key}
  {/if}
  {#if rival}
    {#if rival.model && isOnePerson && !rival.own}
      <div>
        <Button onclick={() => navigate('today', { rival: id })}>They are my next opponent</Button>
      </div>
    {/if}
    <RivalSources {rival} />
    <RivalCopy {rival} />
  {/if}
</PersonPage>
