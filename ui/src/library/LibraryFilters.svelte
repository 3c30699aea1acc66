<script lang="ts">
  import type { FoundPlayer } from '../ipc/generated/FoundPlayer';
  import type { LibraryFacets } from '../ipc/generated/LibraryFacets';
  import { searchGames } from '../ipc/generated/commands';
  import { newJob } from '../jobs/request';
  import PlayerSearch from '../people/PlayerSearch.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import { browse, browsing, EVERY_GAME, type GameQuery } from './browsing.svelte';

  const { facets }: { facets: LibraryFacets } = $props();
  const { query } = $derived(browsing());
  const change = (part: Partial<GameQuery>) => browse({ ...query, ...part });

  /** Origins and opponents share one list, whose values are therefore text. */
  const games = ({ origin = null, opponent = null, person = null }: Partial<GameQuery>) =>
    JSON.stringify({ origin, opponent, person });

  const SOMEONE = 'someone';
  let picking = $state(false);

  function choose(value: string) {
    if (value === SOMEONE) picking = true;
    else change(JSON.parse(value));
  }

  /** One's own games against them or, if there are none, all of theirs. */
  async function showGamesOf({ alias: person, isMe }: FoundPlayer) {
    const { total } = await searchGames(newJob(), { ...EVERY_GAME, person, origin: 'own' }, 0, 0);
    change({ person, opponent: null, origin: total > 0 && !isMe ? 'own' : null });
    picking = false;
  }
</script>

<div class="filters" role="search">
  <input
    type="search"
    aria-label="Search"
    placeholder="Player, event, opening, date or FEN"
    bind:value={() => query.text, (text) => change({ text })}
  />
  <select aria-label="Opponent" bind:value={() => (picking ? SOMEONE : games(query)), choose}>
    <option value={games({})}>All games</option>
    <option value={games({ origin: 'own' })}>My games</option>
    <option value={games({ origin: 'played' })}>Played here</option>
    <option value={games({ origin: 'imported' })}>Imported</option>
    {#each facets.records as { opponent, name } (games({ opponent }))}
      <option value={games({ opponent })}>Against {name}</option>
    {/each}
    {#if query.person}
      {const { person } = $derived(query)}
      <option value={games({ person, origin: 'own' })}>Against {query.person.name}</option>
      <option value={games({ person })}>All games of {query.person.name}</option>
    {/if}
    <option value={SOMEONE}>Someone else…</option>
  </select>
  <select aria-label="Result" bind:value={() => query.result, (result) => change({ result })}>
    <option value={null}>Any result</option>
    <option value="won">I won</option>
    <option value="lost">I lost</option>
    <option value="drawn">Drawn</option>
    <option value="whiteWon">White won</option>
    <option value="blackWon">Black won</option>
  </select>
  <select aria-label="Colour" bind:value={() => query.colour, (colour) => change({ colour })}>
    <option value={null}>Either colour</option>
    <option value="white">With White</option>
    <option value="black">With Black</option>
  </select>
  <select aria-label="Order" bind:value={() => query.order, (order) => change({ order })}>
    <option value="newest">Newest first</option>
    <option value="oldest">Oldest first</option>
    <option value="strongest">Highest rated</option>
    <option value="longest">Longest first</option>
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

{#if picking}
  <Dialog title="Choose an opponent" onclose={() => (picking = false)}>
    <p class="muted">Anyone who is named in the games that you have imported.</p>
    <PlayerSearch label="People in your library" inLibrary onchoose={showGamesOf} />
  </Dialog>
{/if}

<style>
  .filters {
    display: grid;
    grid-template-columns: repeat(5, minmax(0, 1fr));
    gap: var(--space-2);
  }
  input {
    grid-column: 1 / -1;
    appearance: none;
  }
  @media (max-width: 900px) {
    .filters {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
    .opening {
      grid-column: 1 / -1;
    }
  }
</style>
