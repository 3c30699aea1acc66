<!-- The rating that each side's moves suggest, within its range. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { GameReview } from '../ipc/generated/GameReview';
  import type { PlayedLike } from '../ipc/generated/PlayedLike';
  import Card from '../widgets/Card.svelte';
  import SideName from './SideName.svelte';
  import IntervalStrip from './IntervalStrip.svelte';
  import StatTile from './StatTile.svelte';
  import { SIDES } from './wording';

  const { levels, sides }: { levels: PlayedLike; sides: GameReview['sides'] } = $props();
  const [LOWEST, HIGHEST] = [700, 2800];
  const place = (rating: number) => (100 * (rating - LOWEST)) / (HIGHEST - LOWEST);
</script>

<Card title="Playing strength" data-report="level">
  <div class="row">
    {#each SIDES as side (side)}
      {const level = $derived(levels[side])}
      {#if level}
        {const [rating, low, high] = $derived([level.rating, ...level.range])}
        <StatTile>
          <SideName {side} name={sides[side].name} />
          <p>Played like about <strong>{rating}</strong> on Lichess</p>
          <IntervalStrip value={place(rating)} low={place(low)} high={place(high)} />
          <p class="ends muted" aria-hidden="true"><span>{LOWEST}</span><span>{HIGHEST}</span></p>
          <p class="muted">Likely {low} to {high}, from {counted(level.plies, 'move')}.</p>
        </StatTile>
      {/if}
    {/each}
  </div>
  <p class="muted">
    From the moves alone. One game tells little, so the true rating is outside this range about one
    time in five.
  </p>
</Card>

<style>
  strong {
    font-size: var(--text-lg);
  }
  .ends {
    display: flex;
    justify-content: space-between;
    margin-top: calc(-1 * var(--space-1));
    font-size: var(--text-xs);
  }
</style>
