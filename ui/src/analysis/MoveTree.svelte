<!-- The moves as a book prints them: variations set in, with glyphs, comments and the review's grades. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
  import GradeMark from '../report/GradeMark.svelte';
  import { GRADES } from '../report/wording';
  import type { BoardSession } from './session.svelte';
  import { ROOT, lineFrom, pathTo, prose, signsOf } from './tree';

  interface Props {
    session: BoardSession;
    graded: readonly ReviewedMove[];
    /** Shown after the move that is on the board. */
    note: Snippet;
  }

  const { session, graded, note }: Props = $props();
  /** In a tree with more moves, the variations away from the move shown are folded to their first few. */
  const LARGE = 400;
  const FOLDED_PLIES = 4;

  const nodes = $derived(session.sheet.nodes);
  const path = $derived(new Set(pathTo(nodes, session.cursor)));
  const grades = $derived(
    new Map(graded.map(({ ply, grade }) => [session.mainLine[ply + 1], grade])),
  );

  function alternatives(id: number) {
    const [main, ...others] = nodes[nodes[id]?.parent ?? ROOT]?.children ?? [];
    return main === id ? others : [];
  }

  // Not scrollIntoView, which would move the page as well.
  function keepInView(list: HTMLElement) {
    void [session.cursor, nodes, graded];
    const scroll = () => {
      const move = list.querySelector<HTMLElement>('[aria-current=true]');
      const above = list.querySelector('[data-note]') ? 0 : list.clientHeight / 2 - 16;
      list.scrollTo(0, move ? move.offsetTop - above : 0);
    };
    const resizes = new ResizeObserver(scroll);
    resizes.observe(list);
    return () => resizes.disconnect();
  }
</script>

{#snippet line(first: number | undefined, isMain: boolean)}
  {const ids = $derived(lineFrom(nodes, first))}
  {const isFolded = $derived(!isMain && nodes.length > LARGE && !path.has(first ?? ROOT))}
  {#each isFolded ? ids.slice(0, FOLDED_PLIES) : ids as id, index (id)}
    {const node = $derived(nodes[id])}
    {#if node}
      {const grade = $derived(grades.get(id))}
      {const isResumed = $derived(index === 0 || alternatives(node.parent).length > 0)}
      {#if !isFolded && prose(node.preface)}<span class="comment">{prose(node.preface)}</span>{/if}
      <button
        data-inline
        tabindex="-1"
        class={{ tried: node.isTried }}
        title={node.isTried ? 'Tried, and not in the chapter' : undefined}
        aria-current={id === session.cursor}
        onclick={() => session.go(id)}
      >
        {#if node.side === 'white' || isResumed}
          <span class="number figures">{node.number}{node.side === 'white' ? '.' : '…'}</span>
        {/if}
        <span>
          <span class={isMain ? 'move' : 'side-move'}>{node.san}</span>{signsOf(node.nags)}
        </span>
        {#if grade && grade !== 'good' && grade !== 'given'}
          <GradeMark {grade} /><span class="visually-hidden">{GRADES[grade].name}</span>
        {/if}
      </button>
      {#if !isFolded}
        {#if prose(node.comment)}<span class="comment">{prose(node.comment)}</span>{/if}
        {#if id === session.cursor}{@render note()}{/if}
        {#each alternatives(id) as other (other)}
          <div class="variation">{@render line(other, false)}</div>
        {/each}
      {/if}
    {/if}
  {/each}
  {#if isFolded && ids.length > FOLDED_PLIES}…{/if}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a list that scrolls must be reachable by keyboard) -->
<div class="moves" role="group" aria-label="Moves" tabindex="0" {@attach keepInView}>
  {#if prose(nodes[ROOT]?.comment ?? '')}<p class="comment">
      {prose(nodes[ROOT]?.comment ?? '')}
    </p>{/if}
  {#if session.cursor === ROOT}{@render note()}{/if}
  {@render line(nodes[ROOT]?.children[0], true)}
  {#if session.mainLine.length === 1}<p class="muted">Move either side on the board.</p>{/if}
</div>

<style>
  .moves {
    position: relative;
    flex: 1 1 0;
    min-height: 64px;
    padding: 0 var(--space-1);
    overflow: hidden auto;
    contain: size;
    font-size: 0.9375rem;
    font-weight: 560;
    scrollbar-width: thin;
  }
  button {
    position: relative;
    display: inline-flex;
    align-items: center;
    gap: 3px;
    min-width: 28px;
    height: 32px;
    padding: 0 4px;
    border-radius: 7px;
    white-space: nowrap;
  }
  button[aria-current='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .tried {
    font-style: italic;
    text-decoration: underline dashed var(--border-strong);
  }

  .number {
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 400;
  }
  .comment {
    color: var(--info);
    font-size: var(--text-sm);
    font-weight: 400;
    white-space: pre-line;
  }
  .variation {
    margin-left: var(--space-1);
    padding-left: var(--space-1);
    border-left: 2px solid var(--border);
    font-size: var(--text-sm);
    font-weight: 400;
  }
  .variation + .variation {
    margin-top: 3px;
  }
</style>
