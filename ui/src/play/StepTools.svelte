<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Tool from '../widgets/Tool.svelte';
  import type { Stepping } from './stepping.svelte';

  const { stepping }: { stepping: Stepping } = $props();
</script>

<svelte:window onkeydown={stepping.onkeydown} />

<Tool
  icon={ChevronLeft}
  label="Previous"
  disabled={stepping.index === 0}
  onclick={() => stepping.go(stepping.index - 1)}
/>
<Tool
  icon={ChevronRight}
  label="Next"
  disabled={stepping.atEnd}
  onclick={() => stepping.go(stepping.index + 1)}
/>
