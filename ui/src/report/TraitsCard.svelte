<script lang="ts">
  import { counted } from '../design/wording';
  import type { Diagram } from '../ipc/generated/Diagram';
  import type { ProfileTrait } from '../ipc/generated/ProfileTrait';
  import type { StyleProfile } from '../ipc/generated/StyleProfile';
  import { describeRating } from '../people/wording';
  import Card from '../widgets/Card.svelte';
  import ExamplesDialog from './ExamplesDialog.svelte';
  import TraitStrip from './TraitStrip.svelte';
  import { FREE_MOVE, ordinal } from './wording';

  interface Props {
    title: string;
    rows: readonly ProfileTrait[];
    profile: StyleProfile;
    onplay: (diagram: Diagram) => void;
  }

  const { title, rows, profile, onplay }: Props = $props();
  const groups = $derived([...new Set(rows.map(({ about }) => about.group))]);
  let opened = $state.raw<ProfileTrait>();
</script>

<Card {title}>
  <p class="muted">
    Each dot is a percentile among players rated about {describeRating(profile.ownRating)}, and its
    band holds the true place nine times in ten. With only a few games, the dot is moved toward the
    middle.
    <span data-controls>Press a trait for its meaning and examples.</span>
  </p>
  <div class="groups">
    {#each groups as group (group)}
      <section>
        <h3>{group}</h3>
        {#each rows.filter(({ about }) => about.group === group) as row (row.about.id)}
          <TraitStrip {row} onclick={() => (opened = row)} />
        {/each}
      </section>
    {/each}
  </div>
</Card>

{#if opened}
  {const { about, percentile, interval, stability, peers, examples } = $derived(opened)}
  <ExamplesDialog
    title={about.name}
    diagrams={examples}
    {onplay}
    onclose={() => (opened = undefined)}
  >
    <div>
      <p>{about.definition}</p>
      {#if about.definition.startsWith('Free')}<p class="muted">{FREE_MOVE}</p>{/if}
      <p class="muted">
        The {ordinal(percentile)} percentile ({interval[0]} to {interval[1]}). Among {counted(
          peers,
          'player',
        )}, one half of their games agrees with the other half on this with a correlation of {stability.toFixed(
          2,
        )}.
      </p>
    </div>
  </ExamplesDialog>
{/if}

<style>
  .groups {
    margin: 0 calc(-1 * var(--space-2));
    columns: 270px;
    column-gap: var(--space-4);
  }
  section {
    padding-bottom: var(--space-3);
    break-inside: avoid;
  }
  h3 {
    padding: var(--space-1) var(--space-2);
    color: var(--accent);
  }
</style>
