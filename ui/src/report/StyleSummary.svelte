<!-- What one side's play in a game was like. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { Axis } from '../ipc/generated/Axis';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { SideStyle } from '../ipc/generated/SideStyle';
  import AxesChart, { type AxisSeries } from './AxesChart.svelte';
  import SideName from './SideName.svelte';
  import StatTile from './StatTile.svelte';

  interface Props {
    side: PlayerSide;
    axes: readonly Axis[];
    style: SideStyle;
    /** Whom the moves are like: "you", or "its player". */
    whom: string;
    onshow: (plies: number) => void;
  }

  const { side, axes, style, whom, onshow }: Props = $props();
  const series = $derived.by(() => {
    const places = style.places.map(({ game }) => ({ percentile: game }));
    const usual = style.places.map(({ usual }) => (usual === null ? null : { percentile: usual }));
    const all: AxisSeries[] = [{ label: 'This game', color: 'accent', places }];
    const label = `Usually (${counted(style.otherGames, 'game')})`;
    if (usual.some(Boolean)) all.push({ label, color: 'border-strong', places: usual });
    return all;
  });
</script>

<StatTile>
  <SideName {side} name={style.name} />
  {#each style.remarks as remark (remark)}<p>{remark}</p>{/each}
  <AxesChart {axes} {series} />
  {#each [['Most', style.mostLike], ['Least', style.leastLike]] as const as [how, moves] (how)}
    {#if moves.length > 0}
      <h3>{how} like {whom}</h3>
      <ul class="plain-list">
        {#each moves as { ply, played, odds } (ply)}
          <li>
            <button onclick={() => onshow(ply + 1)}><strong>{played.text}</strong> {odds}</button>
          </li>
        {/each}
      </ul>
    {/if}
  {/each}
</StatTile>

<style>
  button {
    min-height: var(--target);
    text-align: left;
  }
  strong {
    color: var(--accent);
  }
</style>
