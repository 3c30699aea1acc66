<!-- The player's accuracy in their recent games, blindfold against sighted. -->
<script lang="ts">
  import type { AccuracyPoint } from '../ipc/generated/AccuracyPoint';
  import type { GameId } from '../ipc/generated/GameId';

  const { history, gameId }: { history: AccuracyPoint[]; gameId: GameId } = $props();
  const [HEIGHT, LEFT, MARGIN] = [150, 40, 12];
  let width = $state(0);

  const x = (index: number) => LEFT + ((index + 0.5) / history.length) * (width - LEFT);
  const y = (accuracy: number) => MARGIN + (1 - accuracy / 100) * (HEIGHT - 2 * MARGIN);

  const series = $derived(
    [true, false].map((blindfold) => {
      const points = history
        .map((point, index) => ({ ...point, index }))
        .filter((point) => point.blindfold === blindfold);
      const mean = points.reduce((sum, { accuracy }) => sum + accuracy, 0) / points.length;
      const games = `${points.length} ${points.length === 1 ? 'game' : 'games'}`;
      const summary = points.length ? `${mean.toFixed(0)}% over ${games}` : 'no games yet';
      return {
        kind: blindfold ? 'blind' : 'sighted',
        text: `${blindfold ? 'Blindfold' : 'Sighted'}: ${summary}`,
        points,
      };
    }),
  );
</script>

<h3>Your accuracy over time</h3>
{#if history.length === 0}
  <p class="muted">Games of five moves or more will appear here.</p>
{:else}
  <div bind:clientWidth={width}>
    <svg
      width="100%"
      height={HEIGHT}
      role="img"
      aria-label={series.map(({ text }) => text).join('. ')}
    >
      {#each [0, 50, 100] as level (level)}
        <line x1={LEFT} x2={width} y1={y(level)} y2={y(level)} />
        <text x={LEFT - 6} y={y(level) + 4}>{level}%</text>
      {/each}
      {#each series as { kind, points } (kind)}
        <g class={kind}>
          <polyline
            points={points.map(({ index, accuracy }) => `${x(index)},${y(accuracy)}`).join(' ')}
          />
          {#each points as { game, index, accuracy, date } (game)}
            <circle cx={x(index)} cy={y(accuracy)} r={game === gameId ? 7 : 4}>
              <title>{date}: {accuracy.toFixed(0)}%</title>
            </circle>
          {/each}
        </g>
      {/each}
    </svg>
  </div>
  <p class="row muted">
    {#each series as { kind, text } (kind)}
      <span class="key">
        <svg class={kind} width="12" height="12" aria-hidden="true">
          <circle cx="6" cy="6" r="4" />
        </svg>
        {text}
      </span>
    {/each}
  </p>
{/if}

<style>
  line {
    stroke: var(--border);
  }
  text {
    fill: var(--text-muted);
    font-size: var(--text-xs);
    text-anchor: end;
  }
  .blind {
    fill: var(--accent);
    stroke: var(--accent);
    stroke-width: 2;
  }
  .sighted {
    fill: var(--surface);
    stroke: var(--text-muted);
    stroke-width: 2;
  }
  polyline {
    fill: none;
  }
  .sighted polyline {
    stroke-dasharray: 4 4;
  }
  .key {
    margin-right: var(--space-3);
  }
</style>
