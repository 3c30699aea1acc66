<script lang="ts">
  import type { ScoreRow } from '../ipc/generated/ScoreRow';
  import Badge from '../widgets/Badge.svelte';
  import Card from '../widgets/Card.svelte';
  import { results } from './wording';

  const { scores }: { scores: readonly ScoreRow[] } = $props();
  const signed = (points: number) => `${points < -0.05 ? '−' : '+'}${Math.abs(points).toFixed(1)}`;
</script>

<Card title="Score against the ratings">
  <ul class="plain-list figures">
    {#each scores as { label, record, expected, opening, significant } (label)}
      <li>
        <p>
          {label}
          {#if significant}<Badge tone="warn">Beyond chance</Badge>{/if}
        </p>
        <strong>{signed(record.wins + record.draws / 2 - expected)}</strong>
        <p class="muted">
          {results(record)}{opening === null ? '' : `, and ${Math.round(opening)}% at move 12`}
        </p>
      </li>
    {/each}
  </ul>
  <p class="muted">
    The number on the right is the points that were scored beyond what the ratings expect. The
    percentage is the average winning chances after the opening. Among so many rows, some will look
    bad by chance. Only a marked one is more than that.
  </p>
</Card>

<style>
  li {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 0 var(--space-3);
    max-width: 760px;
    padding: var(--space-2) 0;
    border-bottom: 1px solid var(--border);
  }
</style>
