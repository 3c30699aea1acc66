<!-- The player's accuracy in their recent games, blindfold against sighted. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { AccuracyPoint } from '../ipc/generated/AccuracyPoint';
  import type { GameId } from '../ipc/generated/GameId';
  import LineChart from '../widgets/LineChart.svelte';

  const { history, gameId }: { history: AccuracyPoint[]; gameId: GameId } = $props();

  const series = $derived(
    [true, false].map((blind) => {
      const points = history.flatMap(({ blindfold, accuracy: value, date, game }, index) =>
        blindfold === blind
          ? { index, value, title: `${date}: ${value.toFixed(0)}%`, large: game === gameId }
          : [],
      );
      const mean = points.reduce((sum, { value }) => sum + value, 0) / points.length;
      const summary = points.length
        ? `${mean.toFixed(0)}% over ${counted(points.length, 'game')}`
        : 'no games yet';
      return { text: `${blind ? 'Blindfold' : 'Sighted'}: ${summary}`, points };
    }),
  );
</script>

{#if history.length === 0}
  <p class="muted">Games of five moves or more will appear here.</p>
{:else}
  <LineChart {series} length={history.length} top={100} unit="%" />
{/if}
