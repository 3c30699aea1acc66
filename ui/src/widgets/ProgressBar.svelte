<script lang="ts">
  const { label, fraction }: { label: string; fraction: number } = $props();
  const percent = $derived(Math.round(100 * Math.min(1, Math.max(0, fraction))));
</script>

<div role="progressbar" aria-label={label} aria-valuenow={percent}>
  <span style:width="{percent}%"></span>
</div>

<style>
  div {
    height: 8px;
    overflow: hidden;
    border-radius: 4px;
    background: var(--surface-2);
  }
  span {
    display: block;
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
  }
</style>
