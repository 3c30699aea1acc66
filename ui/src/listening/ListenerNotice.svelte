<!-- What the listener is unsure of, or why it cannot listen. -->
<script lang="ts">
  import { didYouSay } from '../game/announcements';
  import YesOrNo from '../widgets/YesOrNo.svelte';
  import type { Listener } from './listener.svelte';

  const { listener }: { listener: Listener } = $props();
</script>

{#if listener.doubted}
  <YesOrNo label="What was heard" onanswer={(yes) => listener.settle(yes)}>
    {didYouSay(listener.doubted)}
  </YesOrNo>
{:else if listener.trouble}
  <p class="muted" role="alert">{listener.trouble}</p>
{/if}

<style>
  p {
    font-size: var(--text-xs);
  }
</style>
