<!-- A rating and its scale. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Rating } from '../ipc/generated/Rating';
  import type { RatingPool } from '../ipc/generated/RatingPool';
  import Field from '../widgets/Field.svelte';
  import { describePool, LICHESS_BLITZ } from './wording';

  let { rating = $bindable(), hint }: { rating: Rating; hint: string } = $props();
  const USUAL: RatingPool[] = [
    { scale: 'fide', speed: null },
    LICHESS_BLITZ,
    { scale: 'lichess', speed: 'rapid' },
    { scale: 'chessCom', speed: 'blitz' },
    { scale: 'chessCom', speed: 'rapid' },
  ];
  const first = untrack(() => $state.snapshot(rating.pool));
  const pools = new Map([...USUAL, first].map((pool) => [describePool(pool), pool]));
</script>

<Field label="Rating" {hint}>
  <input name="rating" type="number" min="100" max="4000" required bind:value={rating.value} />
</Field>
<Field label="Scale">
  <select
    name="scale"
    bind:value={() => describePool(rating.pool), (name) => (rating.pool = pools.get(name) ?? first)}
  >
    {#each pools.keys() as name (name)}<option>{name}</option>{/each}
  </select>
</Field>
