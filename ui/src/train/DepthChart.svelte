<!-- For each kind of exercise, the most moves after which an answer was right, day by day. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { VisualisationDay } from '../ipc/generated/VisualisationDay';
  import LineChart from '../widgets/LineChart.svelte';
  import { PICTURE_KINDS } from './visualisation';

  const { days }: { days: VisualisationDay[] } = $props();
  const series = $derived(
    PICTURE_KINDS.flatMap(({ kind, name }) => {
      const points = days.flatMap(({ date, held }, index) => {
        const value = held[kind];
        return value === undefined ? [] : { index, value, title: `${date}: ${value}` };
      });
      const last = points.at(-1);
      return last ? { text: `${name}: ${counted(last.value, 'move')}`, points } : [];
    }),
  );
  const deepest = $derived(
    Math.max(...series.flatMap(({ points }) => points.map((it) => it.value))),
  );
</script>

<p class="muted">
  For each day that you trained, this shows the most moves that you followed and still answered
  rightly. It begins on {days[0]?.date}.
</p>
<LineChart {series} length={days.length} top={Math.max(4, 2 * Math.ceil(deepest / 2))} />
