<!-- Whose move it is, or what came of the player's last words. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from '../widgets/Button.svelte';
  import type { MoveEntry } from './entry.svelte';

  const { entry, children }: { entry: MoveEntry; children: Snippet } = $props();
  const outcome = $derived(entry.outcome);

  function focusFirstChoice(line: HTMLElement) {
    if (outcome?.kind !== 'unsure') return;
    const typist = document.activeElement;
    line.querySelector('button')?.focus();
    return () => typist instanceof HTMLInputElement && typist.focus();
  }
</script>

<div class={['status', outcome?.kind]} data-testid="status" {@attach focusFirstChoice}>
  {#if outcome?.kind === 'unsure'}
    <p>Did you mean</p>
    {#each outcome.choices as { uci, san } (uci)}
      <Button onclick={() => entry.choose(uci)}>{san}</Button>
    {/each}
    <Button
      variant="quiet"
      icon={X}
      label="None of these"
      onclick={() => (entry.outcome = undefined)}
    />
  {:else if entry.words}
    <p class="grow">{entry.words}</p>
    {#if outcome?.kind === 'illegal' && !entry.explained}
      <Button variant="quiet" onclick={() => entry.explain()}>Why?</Button>
    {/if}
  {:else}
    {@render children()}
  {/if}
</div>

<style>
  .status {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--space-2);
    min-height: var(--target);
    padding: 0 var(--space-3);
    border-radius: var(--radius);
    background: var(--surface-2);
    font-size: var(--text-sm);
    line-height: 1.3;
  }
  p {
    padding: var(--space-1) 0;
  }
  .illegal,
  .notUnderstood {
    background: var(--danger-soft);
  }
  .answer,
  .unsure {
    background: var(--info-soft);
  }
</style>
