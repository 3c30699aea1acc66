<!-- A board with words beside it, or beneath it where there is no room. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { board, children }: { board: Snippet; children: Snippet } = $props();
</script>

<div class="beside">
  <div class="picture">{@render board()}</div>
  <div class="stack words">{@render children()}</div>
</div>

<style>
  .beside {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    align-items: flex-start;
    gap: var(--space-3) var(--space-5);
  }
  .picture {
    flex: 1 1 300px;
    min-width: 0;
    max-width: min(400px, max(46vh, 260px));
  }
  .words {
    flex: 1 1 260px;
  }
</style>
