<!-- The axes of style as one picture: each a line between its poles, with a dot for every series. -->
<script lang="ts" module>
  export interface AxisSeries {
    label: string;
    color: 'accent' | 'warn' | 'border-strong';
    /** In the order of the axes. */
    places: readonly ({ percentile: number; interval?: [number, number] } | null)[];
  }
</script>

<script lang="ts">
  import type { Axis } from '../ipc/generated/Axis';
  import IntervalStrip from './IntervalStrip.svelte';
  import { ordinal } from './wording';

  const { axes, series }: { axes: readonly Axis[]; series: readonly AxisSeries[] } = $props();
</script>

<div class="stack chart">
  {#if series.length > 1}
    <ul class="row plain-list legend">
      {#each series as { label, color } (label)}<li style:border-color="var(--{color})">
          {label}
        </li>{/each}
    </ul>
  {/if}
  {#each axes as { id, name, poles, definition }, index (id)}
    {#if series.some(({ places }) => places[index])}
      <div class="stack axis" title={definition}>
        <p><span>{poles[0]}</span> <strong>{name}</strong> <span>{poles[1]}</span></p>
        {#each series as { label, color, places } (label)}
          {const place = $derived(places[index])}
          {#if place}
            {const [low, high] = $derived(place.interval ?? [place.percentile, place.percentile])}
            <IntervalStrip value={place.percentile} {low} {high} {color} />
            <span class="visually-hidden">
              {label}: the {ordinal(place.percentile)} percentile.
            </span>
          {/if}
        {/each}
      </div>
    {/if}
  {/each}
</div>

<style>
  .chart {
    width: 100%;
    max-width: 640px;
    font-size: var(--text-sm);
  }
  .axis {
    position: relative;
    gap: 7px;
  }
  p {
    display: grid;
    grid-template-columns: 1fr auto 1fr;
    align-items: end;
    gap: var(--space-2);
  }
  p span {
    color: var(--text-muted);
    font-size: var(--text-xs);
  }
  p span:last-child {
    text-align: right;
  }
  .legend li {
    padding-left: var(--space-2);
    border-left: 8px solid;
  }
</style>
