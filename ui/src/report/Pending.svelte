<!-- What stands in for a report until it is ready: how far it is, or why it failed. -->
<script lang="ts">
  import Notice from '../widgets/Notice.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';
  import type { Making } from './making.svelte';

  const { making, label }: { making: Making<unknown>; label: string } = $props();
</script>

{#if making.error}
  <Notice tone="danger">{making.error.message}</Notice>
{:else}
  <p class="muted" role="status">{label}</p>
  <ProgressBar {label} fraction={making.fraction} />
{/if}
