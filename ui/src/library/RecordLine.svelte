<script lang="ts">
  import type { OwnScore } from '../ipc/generated/OwnScore';

  const { record }: { record: OwnScore | undefined } = $props();
</script>

<p class="muted figures">
  {#if record}
    Your record: {record.wins} won, {record.draws} drawn, {record.losses} lost
  {:else}
    You have not played them yet
  {/if}
</p>
