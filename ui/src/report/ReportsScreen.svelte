<!-- Style and scouting: of the account's owner, or of the rival in the address. -->
<script lang="ts">
  import { opponents } from '../ipc/generated/commands';
  import { navigate, route } from '../shell/navigation.svelte';
  import Field from '../widgets/Field.svelte';
  import Page from '../widgets/Page.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import ProfileReport from './ProfileReport.svelte';
  import ScoutingReport from './ScoutingReport.svelte';
  import { Making } from './making.svelte';

  const rival = route.params.rival ? Number(route.params.rival) : null;
  const known = new Making(opponents);
  const rivals = $derived(
    (known.value ?? []).flatMap(({ id, name }) =>
      id.kind === 'rival' ? [{ id: id.id, name }] : [],
    ),
  );
  let kind = $state('scouting');
</script>

<Page title="Reports" wide>
  <div class="grid choices">
    {#if rivals.length > 0}
      <Field label="Player">
        <select
          value={String(rival ?? '')}
          onchange={({ currentTarget }) =>
            navigate('reports', currentTarget.value ? { rival: currentTarget.value } : {})}
        >
          <option value="">You</option>
          {#each rivals as { id, name } (id)}<option value={String(id)}>{name}</option>{/each}
        </select>
      </Field>
    {/if}
    {#if rival !== null}
      <Segmented
        label="Report"
        options={[
          { value: 'scouting', label: 'Scouting' },
          { value: 'style', label: 'Style' },
        ]}
        bind:value={kind}
      />
    {/if}
  </div>
  {#if rival !== null && kind === 'scouting'}
    <ScoutingReport {rival} />
  {:else}
    <ProfileReport {rival} />
  {/if}
</Page>

<style>
  .choices {
    grid-template-columns: repeat(2, minmax(0, 280px));
  }
</style>
