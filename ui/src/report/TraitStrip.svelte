<!-- A trait's percentile as a dot, within its interval. -->
<script lang="ts">
  import type { ProfileTrait } from '../ipc/generated/ProfileTrait';
  import Badge from '../widgets/Badge.svelte';
  import { counted, ordinal } from './wording';

  const { row, onclick }: { row: ProfileTrait; onclick: () => void } = $props();
  const [low, high] = $derived(row.interval);
</script>

<button
  class="stack figures"
  style:--ink={row.stable ? 'var(--accent)' : 'var(--border-strong)'}
  {onclick}
>
  <span class="row">
    <span class="grow name">
      {row.about.name}
      {#if !row.stable}<Badge>Unstable</Badge>{/if}
    </span>
    <strong>{ordinal(row.percentile)}</strong>
    <span class="visually-hidden">percentile, from {low} to {high}</span>
  </span>
  <span class="strip">
    <span class="interval" style:left="{low}%" style:width="{high - low}%"></span>
    <span class="dot" style:left="{row.percentile}%"></span>
  </span>
  <span class="muted">
    {row.reading.text} over {counted(row.reading.sample, row.about.occasion)}; typically {row.typical}
  </span>
</button>

<style>
  button {
    gap: 5px;
    width: 100%;
    padding: var(--space-2);
    border-radius: var(--radius);
    font-size: var(--text-sm);
    text-align: left;
  }
  button > span {
    width: 100%;
  }
  @media (hover: hover) {
    button:hover {
      background: var(--bg);
    }
  }
  .name {
    font-weight: 550;
  }
  .muted {
    font-size: var(--text-xs);
  }
  .strip {
    position: relative;
    height: 8px;
    border-radius: 4px;
    background:
      linear-gradient(var(--border-strong) 0 0) center / 1px 100% no-repeat,
      var(--surface-2);
  }
  .interval,
  .dot {
    position: absolute;
    border-radius: 7px;
    background: var(--ink);
  }
  .interval {
    height: 100%;
    opacity: 0.35;
  }
  .dot {
    top: -3px;
    width: 14px;
    height: 14px;
    margin-left: -7px;
    border: 2px solid var(--surface);
  }
</style>
