<!-- A few named bars on one scale. -->
<script lang="ts">
  import Bar from './Bar.svelte';

  interface Row {
    label: string;
    value: number;
    text: string;
    note?: string;
    color?: string;
  }

  const { rows, most }: { rows: readonly Row[]; most?: number } = $props();
  const scale = $derived(most ?? Math.max(...rows.map(({ value }) => value)));
</script>

<div class="figures">
  {#each rows as { label, value, text, note, color } (label)}
    <span class="ellipsis">{label}</span>
    <Bar share={value / scale} {color} />
    <strong>{text}</strong>
    <span class="muted">{note}</span>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: fit-content(45%) minmax(32px, 1fr) auto auto;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    font-size: var(--text-sm);
  }
  strong {
    text-align: right;
  }
  .muted {
    font-size: var(--text-xs);
  }
</style>
