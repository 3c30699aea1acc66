<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Download from '@lucide/svelte/icons/download';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Library from '@lucide/svelte/icons/library';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import PenLine from '@lucide/svelte/icons/pen-line';
  import SearchX from '@lucide/svelte/icons/search-x';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { getAbortSignal, untrack } from 'svelte';
  import { on } from 'svelte/events';
  import { counted } from '../design/wording';
  import type { LibraryFacets } from '../ipc/generated/LibraryFacets';
  import type { LibraryListing } from '../ipc/generated/LibraryListing';
  import {
    deleteGames,
    exportGames,
    libraryFacets,
    queueReviews,
    searchGames,
  } from '../ipc/generated/commands';
  import JobRow from '../jobs/JobRow.svelte';
  import { request } from '../jobs/request';
  import { jobsOfKind } from '../people/rivals.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { messageOf, tellSaved, toastError } from '../widgets/toasts.svelte';
  import { browse, browsing, type GameQuery } from './browsing.svelte';
  import GameLink from './GameLink.svelte';
  import { followLibrary } from '../ipc/following.svelte';
  import LibraryFilters from './LibraryFilters.svelte';
  import RecordLine from './RecordLine.svelte';

  const PAGE = 50;
  const TYPING_PAUSE_MS = 120;

  /** With the query that it answers, which the player may have changed since. */
  type Shown = LibraryListing & { query: GameQuery };

  let listing = $state.raw<Shown | null>(null);
  let facets = $state<LibraryFacets>({ records: [], openings: [] });
  let problem = $state('');
  let deleting = $state.raw<Shown | null>(null);
  let entering = $state(false);
  let exporting = $state(false);
  let top = $state<HTMLElement>();

  const isFiltered = $derived(Object.values({ ...browsing().query, order: null }).some(Boolean));
  const pages = $derived(Math.ceil((listing?.total ?? 0) / PAGE));
  const isAgainstSomeone = $derived(browsing().query.opponent ?? browsing().query.person);

  /** Scrolls to where the list was left, and remembers where it goes. */
  function keepPlace(list: HTMLElement) {
    const screen = list.closest('main');
    if (!screen) return;
    screen.scrollTop = untrack(() => browsing().scrolled);
    return on(screen, 'scroll', () => (browsing().scrolled = screen.scrollTop));
  }

  $effect(() => {
    followLibrary();
    libraryFacets().then((found) => (facets = found), toastError);
  });

  $effect(() => {
    const { query, page } = browsing();
    followLibrary();
    const signal = getAbortSignal();
    const search = async () => {
      const found = await request((job) => searchGames(job, query, page * PAGE, PAGE), signal);
      if (signal.aborted) return;
      if (found.games.length === 0 && page > 0) browsing().page = page - 1;
      else [listing, problem] = [{ ...found, query }, ''];
    };
    const timer = setTimeout(
      () => search().catch((error) => signal.aborted || (problem = messageOf(error))),
      query.text ? TYPING_PAUSE_MS : 0,
    );
    return () => clearTimeout(timer);
  });

  function turn(by: number) {
    browsing().page += by;
    top?.scrollIntoView();
  }

  async function exportFound({ query, shown }: Shown) {
    exporting = true;
    await tellSaved('Games', exportGames(query, shown));
    exporting = false;
  }

  const deleteFound = ({ query, shown }: Shown) =>
    deleteGames(query, shown).then(() => browse({}), toastError);
</script>

<Page title="Library" places>
  {#snippet actions()}
    <Button icon={FolderOpen} onclick={() => navigate('import')}>Import</Button>
    <Button icon={PenLine} onclick={() => (entering = true)}>Enter a game</Button>
  {/snippet}

  {#if listing?.total === 0 && !isFiltered}
    <EmptyState
      icon={Library}
      title="No games yet"
      message="Every game that you play or import is kept here, to search, review and export."
    >
      <Button variant="primary" onclick={() => navigate('play')}>Play a game</Button>
    </EmptyState>
  {:else}
    <div bind:this={top}><LibraryFilters {facets} /></div>
    {#each jobsOfKind('import', 'analyse') as job (job.id)}<Card><JobRow {job} /></Card>{/each}
    {#if problem}
      <Notice tone="danger">{problem}</Notice>
    {:else if !listing}
      <Loading />
    {:else if listing.total === 0}
      <EmptyState
        icon={SearchX}
        title="No games match"
        message="Try fewer words, or clear the filters."
      >
        <Button onclick={() => browse({})}>Clear filters</Button>
      </EmptyState>
    {:else}
      {const shown = $derived(listing)}
      <Card title={counted(listing.total, 'game')}>
        {#snippet actions()}
          <Button
            variant="quiet"
            icon={Download}
            busy={exporting}
            onclick={() => exportFound(shown)}
          >
            Export
          </Button>
          <Button
            variant="quiet"
            icon={ListChecks}
            label="Review these games in the background"
            onclick={() => queueReviews(shown.query, shown.shown).catch(toastError)}
          />
          <Button
            variant="quiet"
            icon={Trash}
            label="Delete these games"
            onclick={() => (deleting = shown)}
          />
        {/snippet}
        {const { wins, draws, losses } = $derived(listing.score)}
        {#if isAgainstSomeone && wins + draws + losses > 0}<RecordLine
            record={listing.score}
          />{/if}
        <ul class="plain-list" {@attach keepPlace}>
          {#each listing.games as game (game.id)}<li>
              <GameLink {game} fen={shown.isPosition ? shown.query.text.trim() : undefined} />
            </li>{/each}
        </ul>
        {#if pages > 1}
          <nav class="row" aria-label="Pages">
            <Button
              icon={ChevronLeft}
              label="Previous page"
              disabled={browsing().page === 0}
              onclick={() => turn(-1)}
            />
            <span class="muted figures">
              Page {browsing().page + 1} of {pages.toLocaleString('en')}
            </span>
            <Button
              icon={ChevronRight}
              label="Next page"
              disabled={browsing().page + 1 >= pages}
              onclick={() => turn(1)}
            />
          </nav>
        {/if}
      </Card>
    {/if}
  {/if}
</Page>

{#if entering}
  <Dialog title="Enter a game from its scoresheet" onclose={() => (entering = false)}>
    <Button onclick={() => navigate('scoresheet', { side: 'white' })}>I had White</Button>
    <Button onclick={() => navigate('scoresheet', { side: 'black' })}>I had Black</Button>
  </Dialog>
{/if}

{#if deleting}
  {const asked = $derived(deleting)}
  <Confirm
    title="Delete {counted(asked.total, 'game')}?"
    message="They wait in the bin for 30 days. A rival keeps its model, and does without them when it is next trained."
    action="Delete"
    onconfirm={() => deleteFound(asked)}
    onclose={() => (deleting = null)}
  />
{/if}

<style>
  li + li {
    border-top: 1px solid var(--border);
  }
  nav {
    justify-content: space-between;
  }
</style>
