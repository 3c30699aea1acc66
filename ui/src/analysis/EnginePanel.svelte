<!-- The engine's three lines, and beside them what a person would play. A press plays the move. -->
<script lang="ts">
  import { percent } from '../design/wording';
  import type { EngineLines } from '../ipc/generated/EngineLines';
  import OpponentSelect from '../opponents/OpponentSelect.svelte';
  import type { Odds } from '../opponents/odds.svelte';
  import type { OpponentChoice } from '../opponents/choice.svelte';

  interface Props {
    found?: EngineLines;
    odds: Odds;
    choice: OpponentChoice;
    onplay: (moves: string[]) => void;
  }

  const { found, odds, choice, onplay }: Props = $props();
  const likely = $derived(odds.pending ? undefined : odds.value);

  function oddsOf(uci?: string) {
    const probability = likely?.find(({ suggestion }) => suggestion.uci === uci)?.probability;
    return likely && (probability ? percent(probability) : '<1%');
  }
</script>

<section class="lines figures" aria-label="Engine lines" data-depth={found?.depth}>
  {#each found?.lines ?? [] as { score, moves, text }, rank (rank)}
    <button data-inline onclick={() => onplay(moves)}>
      <strong>{score}</strong>
      <span class="ellipsis">{text}</span>
      <span class="odds" title="The chance that {choice.name} plays it">{oddsOf(moves[0])}</span>
    </button>
  {:else}
    <p class="muted">{found ? 'The game is over here.' : 'Thinking…'}</p>
  {/each}
</section>
<section class="likely" aria-label="Likely moves" aria-busy={odds.pending}>
  <OpponentSelect {choice} />
  {#each likely?.slice(0, 3) ?? [] as { suggestion, probability } (suggestion.uci)}
    <button class="figures" onclick={() => onplay([suggestion.uci])}>
      <strong>{suggestion.san}</strong>{percent(probability)}
    </button>
  {/each}
  {#if odds.error}<p class="muted ellipsis" role="alert">{odds.error}</p>{/if}
  {#if found?.lines.length}<span class="depth figures">Depth<br />{found.depth}</span>{/if}
</section>
<p class="muted ellipsis legend">
  Green arrow: the engine. Blue arrows and %: {choice.name}’s odds.
</p>

<style>
  .legend {
    flex: none;
    padding: 0 var(--space-1);
    font-size: var(--text-xs);
  }

  section {
    flex: none;
    font-size: var(--text-sm);
  }
  .lines {
    height: 72px;
  }
  .lines button {
    display: grid;
    grid-template-columns: 3em minmax(0, 1fr) 3em;
    gap: var(--space-1);
    width: 100%;
    padding: 0 var(--space-1);
    border-radius: 6px;
    line-height: 24px;
    text-align: left;
  }
  .lines p {
    padding: var(--space-1);
  }
  @media (hover: hover) {
    .lines button:hover {
      background: var(--surface-2);
    }
  }
  .odds {
    color: var(--info);
    font-weight: 600;
    text-align: right;
  }
  .likely {
    display: grid;
    grid-template-columns: minmax(0, 1fr) repeat(3, minmax(var(--target), 14%)) auto;
    gap: var(--space-1);
  }
  .likely button {
    display: grid;
    align-content: center;
    border-radius: 8px;
    background: var(--info-soft);
    font-size: var(--text-xs);
    line-height: 1.25;
  }
  .depth {
    min-width: 3.2em;
    white-space: nowrap;
    grid-column: -2;
    align-self: center;
    color: var(--text-muted);
    font-size: var(--text-xs);
    line-height: 1.2;
    text-align: center;
  }
</style>
