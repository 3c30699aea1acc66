<!-- A player beside those who beat them and those they beat. -->
<script lang="ts">
  import { counted } from '../design/wording';

  import type { TraitDifference } from '../ipc/generated/TraitDifference';

  import type { StyleProfile } from '../ipc/generated/StyleProfile';
  import Badge from '../widgets/Badge.svelte';
  import AxesChart from './AxesChart.svelte';
  import ScoreTable from './ScoreTable.svelte';
  import Card from '../widgets/Card.svelte';
  import BarList from './BarList.svelte';
  import StatTile from './StatTile.svelte';

  /** `name` is left out for the account's owner. */
  const { profile, name }: { profile: StyleProfile; name?: string } = $props();
  const { axes, beatenBy, contrast } = $derived(profile);
  const whom = $derived(name ? 'them' : 'you');

  function rows({ about, winners, player, beaten }: TraitDifference) {
    const groups = [
      { label: `Beat ${whom}`, reading: winners, color: 'warn' },
      { label: name ?? 'You', reading: player, color: 'accent' },
      { label: `Lost to ${whom}`, reading: beaten, color: 'border-strong' },
    ];
    return groups.map(({ reading, ...group }) => ({
      ...group,
      ...reading,
      note: counted(reading.sample, about.occasion),
    }));
  }
</script>

{#if beatenBy}
  <Card title="Those who beat {whom}" data-report="beaten-by">
    <p>{beatenBy.portrait}</p>
    <AxesChart
      {axes}
      series={[
        { label: name ?? 'You', color: 'accent', places: axes },
        { label: `Those who beat ${whom}`, color: 'warn', places: beatenBy.places },
      ]}
    />
    <p class="muted">
      From {counted(beatenBy.games, 'game')} of {counted(beatenBy.players, 'player')}, whatever the
      result.
      {#if beatenBy.places.includes(null)}The other axes need their games against other people.{/if}
    </p>
    <p><strong>{beatenBy.verdict}</strong></p>
    {#if beatenBy.kinds.length > 0}
      <ScoreTable heading="Against" rows={beatenBy.kinds}>
        {#snippet label({ label, significant })}{label.replace('Against ', '')}
          {#if significant}<Badge tone="warn">Beyond chance</Badge>{/if}{/snippet}
      </ScoreTable>
    {/if}
    {#if contrast?.differences.length}
      <p class="muted">
        In the games against {whom}, these habits also set the winners apart by more than chance.
        They come with {name ? 'their' : 'your'} losses, but may not be the cause.
      </p>
      <div class="grid">
        {#each contrast.differences as difference (difference.about.id)}
          <StatTile>
            <h3>{difference.about.name}</h3>
            <p>The winners {difference.habit}.</p>
            <BarList rows={rows(difference)} />
            <p class="muted">{difference.about.definition}</p>
          </StatTile>
        {/each}
      </div>
    {/if}
  </Card>
{/if}
