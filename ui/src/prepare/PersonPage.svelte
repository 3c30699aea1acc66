<!-- What the parts of a rival's page share. A legend has only the plan. -->
<script lang="ts">
  import { type Snippet } from 'svelte';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import { LineupQuery } from '../opponents/lineup.svelte';
  import { describe } from '../opponents/ids';
  import { findRival, knownRivals } from '../people/rivals.svelte';
  import { href } from '../platform/address';
  import { navigate } from '../platform/navigation.svelte';
  import PlayButton from '../rivals/PlayButton.svelte';
  import { describeModel } from '../rivals/wording';
  import Users from '@lucide/svelte/icons/users';
  import Button from '../widgets/Button.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Page from '../widgets/Page.svelte';
  import Tabs from '../widgets/Tabs.svelte';

  const { person, children }: { person: OpponentId; children: Snippet } = $props();

  const lineup = new LineupQuery();
  const rival = $derived(person.kind === 'rival' ? findRival(person.id) : undefined);
</script>

{#if person.kind !== 'rival'}
  <Page
    title="Against {(lineup.value && describe(person, lineup.value)?.name) ?? 'a legend'}"
    subtitle="You get a plan like this for anyone whom you add as a rival"
    back
  >
    {@render children()}
  </Page>
{:else if rival}
  {const { id, name, model } = $derived(rival)}
  <Page title={name} subtitle={model ? describeModel(model) : 'Not trained yet'} back>
    {#snippet actions()}{#if model}<PlayButton {rival} />{/if}{/snippet}
    {#if model}
      <Tabs
        tabs={[
          { screen: 'rival', label: 'Dossier', address: href('rival', { id }) },
          { screen: 'plan', label: 'Plan', address: href('plan', { rival: id }) },
          ...(model.games > 0
            ? [{ screen: 'reports', label: 'Style', address: href('reports', { rival: id }) }]
            : []),
        ]}
        replaces
      />
    {/if}
    {@render children()}
  </Page>
{:else}
  <Page title="Rival" back>
    {#if knownRivals().list || knownRivals().problem}
      <EmptyState
        icon={Users}
        title="No such rival"
        message={knownRivals().problem || 'This rival has been deleted.'}
      >
        <Button onclick={() => navigate('rivals')}>See your rivals</Button>
      </EmptyState>
    {:else}
      <Loading />
    {/if}
  </Page>
{/if}
