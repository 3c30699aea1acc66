<!-- Up to three series over the same steps, from 0 to `top`. -->
<script lang="ts">
  interface Props {
    series: {
      text: string;
      points: { index: number; value: number; title: string; large?: boolean }[];
    }[];
    length: number;
    top: number;
    unit?: string;
  }

  const { series, length, top, unit = '' }: Props = $props();
  const [HEIGHT, LEFT, MARGIN] = [150, 40, 12];
  const LOOKS = ['first', 'second', 'third'];
  let width = $state(0);

  const x = (index: number) => LEFT + ((index + 0.5) / length) * (width - LEFT);
  const y = (value: number) => MARGIN + (1 - value / top) * (HEIGHT - 2 * MARGIN);
</script>

<div bind:clientWidth={width}>
  <svg
    width="100%"
    height={HEIGHT}
    role="img"
    aria-label={series.map(({ text }) => text).join('. ')}
  >
    {#each [0, top / 2, top] as level (level)}
      <line x1={LEFT} x2={width} y1={y(level)} y2={y(level)} />
      <text x={LEFT - 6} y={y(level) + 4}>{level}{unit}</text>
    {/each}
    {#each series as { points }, look (look)}
      <g class={LOOKS[look]}>
        <polyline points={points.map(({ index, value }) => `${x(index)},${y(value)}`).join(' ')} />
        {#each points as { index, value, title, large } (index)}
          <circle cx={x(index)} cy={y(value)} r={large ? 7 : 4}><title>{title}</title></circle>
        {/each}
      </g>
    {/each}
  </svg>
</div>
<p class="row muted">
  {#each series as { text }, look (look)}
    <span class="key">
      <svg class={LOOKS[look]} width="12" height="12" aria-hidden="true">
        <circle cx="6" cy="6" r="4" />
      </svg>
      {text}
    </span>
  {/each}
</p>

<style>
  line {
    stroke: var(--border);
  }
  text {
    fill: var(--text-muted);
    font-size: var(--text-xs);
    text-anchor: end;
  }
  .first {
    fill: var(--accent);
    stroke: var(--accent);
    stroke-width: 2;
  }
  .second {
    fill: var(--surface);
    stroke: var(--text-muted);
    stroke-width: 2;
  }
  .third {
    fill: var(--warn);
    stroke: var(--warn);
    stroke-width: 2;
  }
  polyline {
    fill: none;
  }
  .second polyline {
    stroke-dasharray: 4 4;
  }
  .third polyline {
    stroke-dasharray: 2 3;
  }
  .key {
    margin-right: var(--space-3);
  }
</style>
