<script lang="ts">
  import type { OpponentRecord } from '../ipc/generated/OpponentRecord';

  const { record }: { record: OpponentRecord | undefined } = $props();
</script>

<p class="muted figures">
  {#if record}
    Your record: {record.wins} won, {record.draws} drawn, {record.losses} lost
  {:else}
    You have not played them yet
  {/if}
</p>
