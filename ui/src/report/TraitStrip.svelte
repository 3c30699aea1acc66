<!-- A trait's percentile as a dot, within its interval. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { ProfileTrait } from '../ipc/generated/ProfileTrait';

  import IntervalStrip from './IntervalStrip.svelte';
  import { ordinal } from './wording';

  const { row, onclick }: { row: ProfileTrait; onclick: () => void } = $props();
  const [low, high] = $derived(row.interval);
</script>

<button class="stack figures" {onclick}>
  <span class="row">
    <span class="grow name">
      {row.about.name}
    </span>
    <strong>{ordinal(row.percentile)}</strong>
    <span class="visually-hidden">percentile, from {low} to {high}</span>
  </span>
  <IntervalStrip value={row.percentile} {low} {high} />
  <span class="muted">
    {row.reading.text} over {counted(row.reading.sample, row.about.occasion)}; typically {row.typical}
  </span>
</button>

<style>
  button {
    position: relative;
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
</style>
