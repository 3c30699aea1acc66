<script lang="ts">
  import type { ResultsRecord } from '../ipc/generated/ResultsRecord';

  const { record }: { record: ResultsRecord | undefined } = $props();
</script>

<p class="muted figures">
  {#if record}
    Your record: {record.wins} won, {record.draws} drawn, {record.losses} lost
  {:else}
    You have not played them yet
  {/if}
</p>
