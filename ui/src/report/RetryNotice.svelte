<script lang="ts">
  import Button from '../widgets/Button.svelte';
  import Notice from '../widgets/Notice.svelte';
  import type { Retrying } from './retrying.svelte';
  import { capitalised } from './wording';

  const { retrying, onreveal }: { retrying: Retrying; onreveal: () => unknown } = $props();
  const { error, verdict } = $derived(retrying);
</script>

{#if verdict}
  <Notice tone={verdict.passed ? 'good' : 'warn'}>{verdict.text}</Notice>
{:else}
  <Notice>
    {capitalised(error.side)} to move. Find something better than {error.played.text}.
  </Notice>
{/if}
<div><Button onclick={onreveal}>Show the answer</Button></div>
