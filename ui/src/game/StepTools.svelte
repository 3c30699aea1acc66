<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ToolButton from '../widgets/ToolButton.svelte';
  import type { MoveCursor } from './cursor.svelte';

  const { cursor }: { cursor: MoveCursor } = $props();
</script>

<svelte:window onkeydown={cursor.onkeydown} />

<ToolButton
  icon={ChevronLeft}
  label="Previous"
  disabled={cursor.index === 0}
  onclick={() => cursor.go(cursor.index - 1)}
/>
<ToolButton
  icon={ChevronRight}
  label="Next"
  disabled={cursor.atEnd}
  onclick={() => cursor.go(cursor.index + 1)}
/>
