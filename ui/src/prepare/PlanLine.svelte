<!-- One line of a plan: how likely it is, their real games there, and what comes next. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Board from '../board/Board.svelte';
  import { counted, percent } from '../design/wording';
  import type { PlanLine } from '../ipc/generated/PlanLine';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import { results } from '../report/wording';
  import Badge from '../widgets/Badge.svelte';

  const { line, side, children }: { line: PlanLine; side: PlayerSide; children: Snippet } =
    $props();
  const { evaluation, sequel } = $derived(line);
</script>

<li class="plan-line">
  <div class="picture">
    <Board
      fen={line.fen}
      lastMove={line.moves.at(-1)}
      orientation={side}
      small
      label="The position after {line.text}"
    />
  </div>
  <div class="stack heading">
    <h3>{line.text}</h3>
    <p class="muted">{line.opening}</p>
    <div class="row">
      <Badge tone="info">{percent(line.probability)} likely</Badge>
      <Badge>Engine {evaluation?.score ?? '…'}</Badge>
      {#if line.isGap}<Badge tone="warn">No answer yet</Badge>{/if}
    </div>
  </div>
  <div class="stack words">
    <p>
      {line.known}
      {#if line.score !== null}They scored {results(line.record)}{line.last
          ? `, last on ${line.last}`
          : ''}.{/if}
    </p>
    {#if sequel}<p>
        {counted(sequel.games, 'game')} of theirs went on <strong>{sequel.text}</strong>.
      </p>{/if}
    {#if line.next.length > 0}
      <p>
        Likely next: {line.next.map(([{ text }, odds]) => `${text} (${percent(odds)})`).join(', ')}.
      </p>
    {:else if evaluation?.best}
      <p>The engine plays {evaluation.best.text}.</p>
    {/if}
    {#each line.precedents as title, index (index)}<p class="muted">{title}</p>{/each}
    <div class="row" data-controls>{@render children()}</div>
  </div>
</li>

<style>
  li {
    display: grid;
    grid-template: 'picture heading' auto 'picture words' 1fr / 200px minmax(0, 1fr);
    gap: var(--space-2) var(--space-4);
    padding: var(--space-3) 0;
    border-top: 1px solid var(--border);
  }
  .picture {
    grid-area: picture;
  }
  .stack {
    --gap: var(--space-1);
  }
  h3 {
    line-height: 1.35;
  }
  .words {
    grid-area: words;
    font-size: var(--text-sm);
  }
  @container (max-width: 560px) {
    li {
      grid-template: 'picture heading' auto 'words words' auto / 120px minmax(0, 1fr);
      column-gap: var(--space-3);
    }
  }
</style>
