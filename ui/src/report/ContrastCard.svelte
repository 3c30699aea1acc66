<!-- A player beside those who beat them and those they beat. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { Contrast } from '../ipc/generated/Contrast';
  import type { TraitDifference } from '../ipc/generated/TraitDifference';
  import Card from '../widgets/Card.svelte';
  import BarList from './BarList.svelte';
  import StatTile from './StatTile.svelte';

  /** `name` is left out for the account's owner. */
  const { contrast, name }: { contrast: Contrast | null; name?: string } = $props();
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

<Card title="Beside those who beat {whom}">
  {#if contrast}
    <p class="muted">
      From {counted(contrast.losses, 'lost game')} and {contrast.wins} won, up to where one side got ahead
      in material. What goes with losing need not cause it.
    </p>
    <div class="grid">
      {#each contrast.differences as difference (difference.about.id)}
        <StatTile>
          <h3>{difference.about.name}</h3>
          <p>The winners {difference.habit}.</p>
          <BarList rows={rows(difference)} />
          <p class="muted">{difference.about.definition}</p>
        </StatTile>
      {:else}
        <p>No habit clearly sets the winners apart.</p>
      {/each}
    </div>
  {:else}
    <p class="muted">This comparison needs ten wins and ten losses.</p>
  {/if}
</Card>
