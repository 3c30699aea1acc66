<script lang="ts">
  import Button from '../widgets/Button.svelte';
  import Notice from '../widgets/Notice.svelte';
  import type { PositionRetry } from './retry.svelte';
  import { capitalised } from './wording';

  const { retrying, onreveal }: { retrying: PositionRetry; onreveal: () => unknown } = $props();
  const { error, verdict } = $derived(retrying);
</script>

{#if retrying.isJudging}<Notice>Checking your move…</Notice>{:else if verdict}
  <Notice tone={verdict.passed ? 'good' : 'warn'}>{verdict.text}</Notice>
{:else}
  <Notice>
    {capitalised(error.side)} to move. Find something better than {error.played.text}.
  </Notice>
{/if}
<div><Button onclick={onreveal}>Show the answer</Button></div>
