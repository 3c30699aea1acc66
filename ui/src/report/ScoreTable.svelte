<!-- Scores beside what the ratings expect. -->
<script lang="ts" generics="Row extends { record: ResultsRecord; expected: number }">
  import type { Snippet } from 'svelte';
  import { results } from './wording';
  import type { ResultsRecord } from '../ipc/generated/ResultsRecord';

  const { heading, rows, label }: { heading: string; rows: readonly Row[]; label: Snippet<[Row]> } =
    $props();
</script>

<table class="figures">
  <thead><tr><th>{heading}</th><th>Points</th><th>Expected</th></tr></thead>
  <tbody>
    {#each rows as row, index (index)}
      <tr>
        <td>{@render label(row)}</td>
        <td>
          {row.record.wins + row.record.draws / 2}<br /><small class="muted">
            {results(row.record)}
          </small>
        </td>
        <td>{row.expected.toFixed(1)}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    max-width: 760px;
  }
  :is(td, th) {
    padding: var(--space-2) var(--space-1);
    vertical-align: top;
  }
  td + td {
    white-space: nowrap;
  }
</style>
