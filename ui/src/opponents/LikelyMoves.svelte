<script lang="ts">
  import { percent } from '../design/wording';
  import { MAX_SHOWN, type Odds } from './odds.svelte';

  const { odds, player }: { odds: Odds; player: string } = $props();
</script>

<section aria-label="Likely moves" aria-busy={odds.pending}>
  <p class="muted ellipsis">What {player} would play here</p>
  {#if odds.error}
    <p class="muted" role="alert">{odds.error}</p>
  {:else if odds.value?.length === 0}
    <p class="muted">There is no move to make.</p>
  {:else}
    <ul class="plain-list">
      {#each odds.value?.slice(0, MAX_SHOWN) ?? [] as { suggestion, probability } (suggestion.uci)}
        <li style:--share="{100 * probability}%">
          <strong>{suggestion.san}</strong>
          <span class="figures">{percent(probability)}</span>
        </li>
      {/each}
    </ul>
  {/if}
</section>

<style>
  section {
    flex: none;
    padding: 0 var(--space-1);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(5, minmax(0, 1fr));
    gap: var(--space-1);
    min-height: 46px;
    margin-top: 2px;
  }
  li {
    display: grid;
    align-content: center;
    border-radius: 8px;
    background:
      linear-gradient(to right, var(--info) var(--share), transparent 0) bottom / 100% 4px no-repeat,
      var(--info-soft);
    font-size: var(--text-xs);
    line-height: 1.25;
    text-align: center;
  }
  strong {
    font-size: var(--text-sm);
  }
</style>
