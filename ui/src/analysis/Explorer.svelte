<!-- What was played in the position on the board, and the games that got there. -->
<script lang="ts">
  import Funnel from '@lucide/svelte/icons/funnel';
  import { sideName, turnIn } from '../board/squares';
  import { counted, percent } from '../design/wording';
  import type { ExplorerScope } from '../ipc/generated/ExplorerScope';
  import { explore } from '../ipc/generated/commands';
  import { request } from '../jobs/request';
  import GameLink from '../library/GameLink.svelte';
  import { followLibrary } from '../ipc/following.svelte';
  import FilterFields from '../library/FilterFields.svelte';
  import { knownRivals } from '../people/rivals.svelte';
  import { href } from '../platform/address';
  import { results } from '../report/wording';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import type { ExplorerState } from './explorer.svelte';

  const {
    fen,
    explorer,
    onplay,
  }: { fen: string; explorer: ExplorerState; onplay: (uci: string) => void } = $props();
  const position = $derived(fen);
  const found = new LiveQuery(() => {
    followLibrary();
    const { scope, side, filter } = explorer;
    const asked = request((job) => explore(job, { fen: position, scope, side, filter }));
    // The games that are shown keep their own links while another scope is awaited.
    return asked.then((answer) => ({ ...answer, isReference: scope.kind === 'reference' }));
  });
  const scopes: [string, ExplorerScope][] = $derived([
    ['Tournament games', { kind: 'book' }],
    ['Reference games', { kind: 'reference' }],
    ['My games', { kind: 'me' }],
    ['The whole library', { kind: 'library' }],
    ...(knownRivals().list?.rivals ?? []).map(({ id, name }): [string, ExplorerScope] => [
      name,
      { kind: 'rival', id },
    ]),
  ]);
  const isBook = $derived(explorer.scope.kind === 'book');
  const hasPlayer = ({ kind }: ExplorerScope) => kind === 'me' || kind === 'rival';
  const mover = $derived(`${sideName(turnIn(fen))}’s`);
  const scorer = $derived(
    !hasPlayer(explorer.scope) ? mover : explorer.scope.kind === 'me' ? 'My' : 'Their',
  );
  let draft = $state<Pick<ExplorerState, 'side' | 'filter'>>();

  function total(games: number, listed: number, isReference: boolean) {
    if (isBook)
      return games === 0
        ? 'This position is too rare, or too late in the game, for the book.'
        : `${counted(games, 'game')} of 2012 to 2022 went on from here.`;
    const which =
      listed < games ? `; these are the ${isReference ? 'strongest and ' : ''}newest` : '';
    return `${games === 0 ? 'No game' : counted(games, 'game')} got here${which}.`;
  }

  function apply(event: SubmitEvent) {
    event.preventDefault();
    Object.assign(explorer, $state.snapshot(draft));
    draft = undefined;
  }
</script>

<section class={{ undated: isBook }} aria-label="Explorer" aria-busy={found.pending}>
  <div class="whose">
    <select
      aria-label="Whose games"
      bind:value={
        () => JSON.stringify(explorer.scope), (scope) => (explorer.scope = JSON.parse(scope))
      }
    >
      {#each scopes as [name, scope] (JSON.stringify(scope))}
        {const side = $derived(hasPlayer(scope) && explorer.sideIn(scope))}
        <option value={JSON.stringify(scope)}>
          {name}{side ? ` as ${sideName(side)}` : ''}
        </option>
      {/each}
    </select>
    {#if !isBook}<Button
        icon={Funnel}
        label="Filters"
        aria-pressed={explorer.isFiltered}
        onclick={() => (draft = { side: explorer.side, filter: structuredClone(explorer.filter) })}
      />{/if}
  </div>
  {#if found.error}
    <p class="muted" role="alert">{found.error}</p>
  {:else if found.value}
    {const { exploration, games, isReference } = $derived(found.value)}
    {#if exploration.moves.length > 0}
      <p class="line muted">
        <span>Move</span><span>Games</span><span>{scorer} score</span>{#if !isBook}<span>
            Last
          </span>{/if}
      </p>
    {/if}
    {#each exploration.moves as { move, san, opening, games, score, record, last } (move)}
      <button
        class="line figures"
        data-inline
        title={opening}
        disabled={found.pending}
        onclick={() => onplay(move)}
      >
        <strong>{san}</strong>
        <span>{games.toLocaleString('en')}</span>
        <span class="ellipsis">
          {score === null ? '–' : percent(score)} <span class="muted">{results(record)}</span>
        </span>
        {#if !isBook}<span class="muted">{last}</span>{/if}
      </button>
    {/each}
    <p class="muted total">
      {total(exploration.games, games.length, isReference)}
      {#if isReference && games.length === 0}<a href={href('reference')}>
          Add reference games
        </a>{/if}
    </p>
    <ul class="plain-list">
      {#each games as game (game.id)}<li><GameLink {game} {fen} {isReference} /></li>{/each}
    </ul>
  {/if}
</section>

{#if draft}
  <Dialog title="Which games" onclose={() => (draft = undefined)}>
    <form id="explorer-filter" class="stack" onsubmit={apply}>
      {#if hasPlayer(explorer.scope)}
        <Segmented
          label="Colour"
          options={[
            { value: null, label: 'Both' },
            { value: 'white', label: 'White' },
            { value: 'black', label: 'Black' },
          ] as const}
          bind:value={draft.side}
        />
      {/if}
      <FilterFields bind:filter={draft.filter.games} />
      <div class="ratings">
        <Field label="Average rating from">
          <input
            name="minRating"
            type="number"
            min="0"
            max="4000"
            placeholder="Any"
            bind:value={draft.filter.minRating}
          />
        </Field>
        <Field label="Up to">
          <input
            name="maxRating"
            type="number"
            min={draft.filter.minRating ?? 0}
            max="4000"
            placeholder="Any"
            bind:value={draft.filter.maxRating}
          />
        </Field>
      </div>
    </form>
    {#snippet actions()}<Button type="submit" form="explorer-filter" variant="primary">
        Apply
      </Button>{/snippet}
  </Dialog>
{/if}

<style>
  section {
    flex: 1.4 1 0;
    min-height: 150px;
    overflow: hidden auto;
    contain: size;
    font-size: var(--text-sm);
    scrollbar-width: thin;
  }
  .ratings {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-3);
  }

  .whose {
    display: flex;
    gap: var(--space-1);
  }
  .line {
    display: grid;
    grid-template-columns: 4em 5.2em minmax(0, 1fr) 6.8em;
    white-space: nowrap;
    align-items: center;
    width: 100%;
    padding: 0 var(--space-2);
    text-align: left;
  }
  .undated .line {
    grid-template-columns: 4em 5.2em minmax(0, 1fr);
  }
  button.line {
    height: 32px;
    border-top: 1px solid var(--border);
  }
  .total,
  ul {
    padding: var(--space-1) var(--space-2);
  }
</style>
