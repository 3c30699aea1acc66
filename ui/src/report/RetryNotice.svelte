<script lang="ts">
  import { sideName } from '../board/squares';
  import Button from '../widgets/Button.svelte';
  import Notice from '../widgets/Notice.svelte';
  import type { PositionRetry } from './retry.svelte';

  const { retrying, onreveal }: { retrying: PositionRetry; onreveal: () => unknown } = $props();
  const { error, verdict } = $derived(retrying);
</script>

{#if retrying.isJudging}<Notice>Checking your move…</Notice>{:else if verdict}
  <Notice tone={verdict.passed ? 'good' : 'warn'}>{verdict.text}</Notice>
{:else}
  <Notice>
    {sideName(error.side)} to move. Find something better than {error.played.text}.
  </Notice>
{/if}
<div><Button onclick={onreveal}>Show the answer</Button></div>
