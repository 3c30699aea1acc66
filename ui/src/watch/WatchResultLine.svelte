<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import type { WatchResult } from '../ipc/generated/WatchResult';
  import { score } from '../library/wording';
  import { exportBoard } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import { copyText } from '../widgets/clipboard';
  import { tellSaved } from '../widgets/toasts.svelte';

  const { result }: { result: WatchResult } = $props();
</script>

<section aria-label="Result">
  <strong>{score(result.score)}</strong>
  <p class="grow">{result.reason}</p>
  <Button
    variant="quiet"
    icon={Copy}
    label="Copy PGN"
    onclick={() => copyText(result.pgn, 'PGN')}
  />
  <Button
    variant="quiet"
    icon={Download}
    label="Save PGN"
    onclick={() => tellSaved('PGN', exportBoard({ kind: 'game', game: { kind: 'watched' } }))}
  />
</section>

<style>
  section {
    display: flex;
    flex: none;
    align-items: center;
    padding-left: var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-soft);
  }
  strong {
    font-size: var(--text-lg);
  }
  p {
    padding-left: var(--space-3);
    font-size: var(--text-sm);
    line-height: 1.25;
  }
</style>
