<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { Snippet } from 'svelte';
  import Button from '../widgets/Button.svelte';

  const { title, subtitle, children }: { title: string; subtitle?: string; children?: Snippet } =
    $props();
</script>

<Button variant="quiet" icon={ArrowLeft} label="Back" onclick={() => history.back()} />
<div class="grow">
  <h1 class="ellipsis">{title}</h1>
  {#if subtitle}<p class="muted ellipsis">{subtitle}</p>{/if}
</div>
{@render children?.()}

<style>
  h1 {
    font-size: var(--text-md);
  }
  p {
    font-size: var(--text-xs);
  }
</style>
