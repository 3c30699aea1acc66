<script lang="ts">
  import type { ScoreRow } from '../ipc/generated/ScoreRow';
  import Badge from '../widgets/Badge.svelte';
  import Card from '../widgets/Card.svelte';
  import { results } from './wording';

  const { scores }: { scores: readonly ScoreRow[] } = $props();
  const signed = (points: number) => `${points < -0.05 ? '−' : '+'}${Math.abs(points).toFixed(1)}`;
</script>

<Card title="Score against the ratings">
  <table class="figures">
    <thead><tr><th>Games</th><th>Score</th><th>Points gained</th><th>At move 12</th></tr></thead>
    <tbody>
      {#each scores as { label, record, expected, opening, significant } (label)}
        <tr>
          <td>
            {label}
            {#if significant}<Badge tone="warn">Beyond chance</Badge>{/if}
          </td>
          <td>{results(record)}</td>
          <td>{signed(record.wins + record.draws / 2 - expected)}</td>
          <td>{opening === null ? '' : `${Math.round(opening)}%`}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="muted">
    Points gained are those beyond what the ratings expect. The last column is the mean winning
    chances out of the opening. Among so many rows some will look bad by chance; only a marked one
    is more than that.
  </p>
</Card>

<style>
  :is(td, th) {
    padding: var(--space-2) var(--space-1);
  }
  td + td {
    white-space: nowrap;
  }
</style>
