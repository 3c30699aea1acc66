<!-- The score of a series, and how sure it is. -->
<script lang="ts">
  import { percent } from '../design/wording';
  import type { SeriesView } from '../ipc/generated/SeriesView';
  import { tally } from './wording';

  const { series }: { series: SeriesView } = $props();
  const { first, second, score, share } = $derived(series);
  const [low, high] = $derived(series.interval);
</script>

<div class="score">
  <strong>{first}</strong>
  <span class="tally figures">{tally(score)}</span>
  <strong>{second}</strong>
</div>
{#if share !== null}
  <div class="scale" aria-hidden="true">
    <span class="interval" style:left="{100 * low}%" style:right="{100 * (1 - high)}%"></span>
    <span class="even"></span>
    <span class="share" style:left="{100 * share}%"></span>
  </div>
  <p class="muted">
    {first} has won {score.wins}, drawn {score.draws} and lost {score.losses}: {percent(share)} of the
    points, with a 95% interval of {percent(low)} to {percent(high)}.
  </p>
{/if}

<style>
  .score {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr);
    align-items: center;
    gap: var(--space-4);
    line-height: 1.25;
  }
  strong {
    font-weight: 600;
  }
  strong:first-child {
    text-align: right;
  }
  .tally {
    font-size: var(--text-xl);
    font-weight: 650;
  }
  .scale {
    position: relative;
    height: 10px;
    margin: var(--space-1) var(--space-2);
    border-radius: 5px;
    background: var(--surface-2);
  }
  .scale span {
    position: absolute;
  }
  .interval {
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
    opacity: 0.35;
  }
  .even {
    top: -4px;
    left: 50%;
    height: 18px;
    border-left: 1px solid var(--border-strong);
  }
  .share {
    top: -3px;
    width: 16px;
    height: 16px;
    margin-left: -8px;
    border-radius: 50%;
    background: var(--accent);
  }
  p {
    text-align: center;
  }
</style>
