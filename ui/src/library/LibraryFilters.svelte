<script lang="ts">
  import type { LibraryFacets } from '../ipc/generated/LibraryFacets';
  import type { LibraryQuery } from '../ipc/generated/LibraryQuery';
  import { browse, browsing } from './browsing.svelte';

  const { facets }: { facets: LibraryFacets } = $props();
  const { query } = $derived(browsing);
  const change = (part: Partial<LibraryQuery>) => browse({ ...query, ...part });

  /** Origins and opponents share one list, whose values are therefore text. */
  const games = ({ origin = null, opponent = null }: Partial<LibraryQuery>) =>
    JSON.stringify({ origin, opponent });
</script>

<div class="filters" role="search">
  <input
    type="search"
    aria-label="Search"
    placeholder="Player, event, opening or date"
    bind:value={() => query.text, (text) => change({ text })}
  />
  <select
    aria-label="Opponent"
    bind:value={() => games(query), (value) => change(JSON.parse(value))}
  >
    <option value={games({})}>All games</option>
    <option value={games({ origin: 'played' })}>Played here</option>
    <option value={games({ origin: 'imported' })}>Imported</option>
    {#each facets.records as { opponent, name } (games({ opponent }))}
      <option value={games({ opponent })}>Against {name}</option>
    {/each}
  </select>
  <select aria-label="Result" bind:value={() => query.result, (result) => change({ result })}>
    <option value={null}>Any result</option>
    <option value="won">I won</option>
    <option value="lost">I lost</option>
    <option value="drawn">Drawn</option>
    <option value="whiteWon">White won</option>
    <option value="blackWon">Black won</option>
  </select>
  <select
    class="opening"
    aria-label="Opening"
    bind:value={() => query.opening, (opening) => change({ opening })}
  >
    <option value={null}>Any opening</option>
    {#each facets.openings as { name, games } (name)}
      <option value={name}>{name} ({games.toLocaleString('en')})</option>
    {/each}
  </select>
</div>

<style>
  .filters {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: var(--space-2);
  }
  input {
    grid-column: 1 / -1;
    appearance: none;
  }
  @media (max-width: 520px) {
    .filters {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
    .opening {
      grid-column: 1 / -1;
    }
  }
</style>
