<!-- Both sides' traits in one game, each bar with a mark at what is usual for that side. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { GameStyle } from '../ipc/generated/GameStyle';
  import type { GameTrait } from '../ipc/generated/GameTrait';
  import Bar from './Bar.svelte';
  import SideName from './SideName.svelte';
  import { FREE_MOVE, SIDES } from './wording';

  const { style }: { style: GameStyle } = $props();

  /** Both sides share a scale, with a little room beyond the largest value. */
  function scale({ played, usual }: GameTrait) {
    const values = SIDES.flatMap((side) => [played[side]?.value ?? 0, usual[side].value]);
    return 1.15 * Math.max(...values) || 1;
  }
</script>

<div class="table" role="table" aria-label="Traits in this game">
  <div role="row">
    <div class="about muted" role="columnheader">
      Each bar is this game; its mark is that side's usual value.
    </div>
    {#each SIDES as side (side)}
      <div role="columnheader">
        <SideName {side} name={style.sides[side].name} />
        <p class="small">Marks: {style.sides[side].baseline}</p>
      </div>
    {/each}
  </div>
  {#each style.traits as row (row.about.id)}
    <div role="row">
      <div class="about" role="rowheader">
        <strong>{row.about.name}</strong>
        <p class="small">{row.about.definition}</p>
      </div>
      {#each SIDES as side (side)}
        {const played = $derived(row.played[side])}
        <div class="stack cell figures" role="cell">
          <p class="values">
            <strong>{played?.text ?? '–'}</strong>
            <span class="small">usually {row.usual[side].text}</span>
          </p>
          <Bar
            share={(played?.value ?? 0) / scale(row)}
            mark={row.usual[side].value / scale(row)}
          />
          <p class="small">
            {played ? counted(played.sample, row.about.occasion) : 'Did not come up'}
          </p>
        </div>
      {/each}
    </div>
  {/each}
</div>
<p class="muted">{FREE_MOVE}</p>

<style>
  [role='row'] {
    display: grid;
    grid-template-columns: minmax(0, 1.3fr) repeat(2, minmax(0, 1fr));
    align-items: center;
    gap: var(--space-2) var(--space-5);
    padding: var(--space-2) 0;
    border-bottom: 1px solid var(--border);
  }
  strong {
    font-weight: 600;
  }
  .cell {
    gap: 3px;
  }
  .values {
    display: flex;
    justify-content: space-between;
    align-items: baseline;
  }
  .small {
    color: var(--text-muted);
    font-size: var(--text-xs);
  }
  @container (max-width: 620px) {
    [role='row'] {
      grid-template-columns: repeat(2, minmax(0, 1fr));
      column-gap: var(--space-4);
    }
    .about {
      grid-column: 1 / -1;
    }
  }
</style>
