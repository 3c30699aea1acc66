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
  import { untrack } from 'svelte';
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
  import JobRow from '../rivals/JobRow.svelte';
  import { jobsOfKind } from '../rivals/rivals.svelte';
  import { navigate } from '../shell/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { messageOf, tellSaved, toastError } from '../widgets/toasts.svelte';
  import { browse, browsing } from './browsing.svelte';
  import GameLink from './GameLink.svelte';
  import { importing } from './importing.svelte';
  import LibraryFilters from './LibraryFilters.svelte';
  import RecordLine from './RecordLine.svelte';

  const PAGE = 50;
  const TYPING_PAUSE_MS = 120;

  let listing = $state<LibraryListing | null>(null);
  let facets = $state<LibraryFacets>({ records: [], openings: [] });
  let problem = $state('');
  let deleting = $state(false);
  let entering = $state(false);
  let exporting = $state(false);
  let top = $state<HTMLElement>();

  const isFiltered = $derived(Object.values(browsing.query).some(Boolean));
  const pages = $derived(Math.ceil((listing?.total ?? 0) / PAGE));
  const isAgainstSomeone = $derived(browsing.query.opponent ?? browsing.query.person);

  /** Scrolls to where the list was left, and remembers where it goes. */
  function keepPlace(list: HTMLElement) {
    const screen = list.closest('main');
    if (!screen) return;
    screen.scrollTop = untrack(() => browsing.scrolled);
    return on(screen, 'scroll', () => (browsing.scrolled = screen.scrollTop));
  }

  const loadFacets = () => libraryFacets().then((found) => (facets = found), toastError);
  // An import may end in the background, while this screen is shown.
  $effect(() => {
    void importing.summary;
    void loadFacets();
  });

  $effect(() => {
    const { query, page } = browsing;
    void importing.summary;
    let outdated = false;
    const search = async () => {
      const found = await searchGames(query, page * PAGE, PAGE);
      if (outdated) return;
      if (found.games.length === 0 && page > 0) browsing.page = page - 1;
      else [listing, problem] = [found, ''];
    };
    const timer = setTimeout(
      () => search().catch((error) => (problem = messageOf(error))),
      query.text ? TYPING_PAUSE_MS : 0,
    );
    return () => {
      outdated = true;
      clearTimeout(timer);
    };
  });

  function turn(by: number) {
    browsing.page += by;
    top?.scrollIntoView();
  }

  async function exportFound() {
    exporting = true;
    await tellSaved('Games', exportGames(browsing.query));
    exporting = false;
  }

  async function deleteFound() {
    const { query } = browsing;
    listing = null;
    await deleteGames(query).catch(toastError);
    browse({});
    await loadFacets();
  }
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
    {#each jobsOfKind('index', 'analyse') as job (job.id)}<Card><JobRow {job} /></Card>{/each}
    {#if listing?.unsearched}
      <Notice tone="warn">
        This leaves out {counted(listing.unsearched, 'game')} still to be indexed by position.
      </Notice>
    {/if}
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
      <Card title={counted(listing.total, 'game')}>
        {#snippet actions()}
          <Button variant="quiet" icon={Download} busy={exporting} onclick={exportFound}>
            Export
          </Button>
          <Button
            variant="quiet"
            icon={ListChecks}
            label="Review these games in the background"
            onclick={() => queueReviews(browsing.query).catch(toastError)}
          />
          <Button
            variant="quiet"
            icon={Trash}
            label="Delete these games"
            onclick={() => (deleting = true)}
          />
        {/snippet}
        {const { wins, draws, losses } = $derived(listing.score)}
        {#if isAgainstSomeone && wins + draws + losses > 0}<RecordLine
            record={listing.score}
          />{/if}
        <ul class="plain-list" {@attach keepPlace}>
          {#each listing.games as game (game.id)}<li><GameLink {game} /></li>{/each}
        </ul>
        {#if pages > 1}
          <nav class="row" aria-label="Pages">
            <Button
              icon={ChevronLeft}
              label="Newer games"
              disabled={browsing.page === 0}
              onclick={() => turn(-1)}
            />
            <span class="muted figures">
              Page {browsing.page + 1} of {pages.toLocaleString('en')}
            </span>
            <Button
              icon={ChevronRight}
              label="Older games"
              disabled={browsing.page + 1 >= pages}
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

{#if deleting && listing}
  <Confirm
    title="Delete {counted(listing.total, 'game')}?"
    message="They leave the library for good. Rivals that learned from them are not affected."
    action="Delete"
    onconfirm={deleteFound}
    onclose={() => (deleting = false)}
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
