<!-- One line of a plan: how likely it is, their real games there, and what comes next. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Board from '../board/Board.svelte';
  import { counted, percent } from '../design/wording';
  import type { PlanLine } from '../ipc/generated/PlanLine';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import Badge from '../widgets/Badge.svelte';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import CitedGames from '../report/CitedGames.svelte';

  interface Props {
    line: PlanLine;
    side: PlayerSide;
    person: OpponentId;
    note?: string;
    children: Snippet;
  }
  const { line, side, person, note, children }: Props = $props();

  const arrows = $derived(
    line.themes?.arrows.map(
      ([uci, by]) => ({ uci, color: by === side ? 'green' : 'red' }) as const,
    ),
  );
  const { evaluation, sequel } = $derived(line);
</script>

<li class="plan-line">
  <div class="picture">
    <Board
      fen={line.fen}
      lastMove={line.moves.at(-1)}
      orientation={side}
      {arrows}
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
    {#if note}<p class="note"><strong>My note:</strong> {note}</p>{/if}
    <p>{line.known}</p>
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
    {#if line.themes}
      <p data-testid="themes">
        {line.themes.text} <span class="muted">Green arrows are yours, and red ones theirs.</span>
      </p>
    {/if}
    {#if line.precedents.length > 0}
      <details>
        <summary>Their games here</summary><CitedGames
          games={line.precedents}
          {person}
          {side}
          fen={line.fen}
        />
      </details>
    {/if}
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
  .note {
    color: var(--info);
    white-space: pre-line;
  }

  .words {
    grid-area: words;
    font-size: var(--text-sm);
  }
  @media (max-width: 640px) {
    li {
      grid-template: 'picture heading' auto 'words words' auto / 120px minmax(0, 1fr);
      column-gap: var(--space-3);
    }
  }
</style>
