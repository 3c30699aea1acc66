<!-- Whose move it is, and above that what came of the player's last words. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from '../widgets/Button.svelte';
  import type { MoveEntry } from './entry.svelte';

  const { entry, children }: { entry: MoveEntry; children: Snippet } = $props();
  const outcome = $derived(entry.outcome);

  function focusFirstChoice(line: HTMLElement) {
    const typist = document.activeElement;
    line.querySelector('button')?.focus();
    return () => typist instanceof HTMLInputElement && typist.focus();
  }
</script>

<div class="status" data-testid="status">
  {#if outcome?.kind === 'unsure'}
    <div class="line unsure" {@attach focusFirstChoice}>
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
    </div>
  {:else if entry.words}
    <div class={['line', outcome?.kind ?? 'played']}>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long answer scrolls) -->
      <p class="grow words" tabindex="0">{entry.words}</p>
      {#if outcome?.kind === 'illegal' && !entry.explained}
        <Button variant="quiet" onclick={() => entry.explain()}>Why?</Button>
      {/if}
    </div>
  {/if}
  <div class="line">{@render children()}</div>
</div>

<style>
  .status {
    flex: none;
    overflow: hidden;
    border-radius: var(--radius);
    background: var(--surface-2);
    font-size: var(--text-sm);
    line-height: 1.3;
  }
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--space-2);
    min-height: 32px;
    padding: 0 var(--space-3);
  }
  p {
    padding: var(--space-1) 0;
  }
  .words {
    max-height: 5.5em;
    overflow-y: auto;
  }
  .illegal,
  .notUnderstood {
    background: var(--danger-soft);
  }
  .answer,
  .played,
  .unsure {
    background: var(--info-soft);
  }
</style>
