<!-- What a rival plays with one colour now, and what has changed. -->
<script lang="ts">
  import { lineParams } from '../analysis/address';
  import { opposite, sideName } from '../board/squares';
  import { counted } from '../design/wording';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { RivalId } from '../ipc/generated/RivalId';
  import type { SideDossier } from '../ipc/generated/SideDossier';
  import { href } from '../platform/address';
  import { results } from '../report/wording';
  import Badge from '../widgets/Badge.svelte';
  import Card from '../widgets/Card.svelte';
  import CitedGames from '../report/CitedGames.svelte';

  const {
    rival,
    side,
    dossier,
  }: { rival: RivalId; side: PlayerSide; dossier: SideDossier | null } = $props();

  const SHOWN = 4;
  const board = (moves: string[]) =>
    href('analysis', { rival, side: opposite(side), ...lineParams({ moves }) });
</script>

{#snippet list(openings: SideDossier['openings'])}
  <ul class="plain-list">
    {#each openings as { name, moves, text, games, record } (name)}
      <li>
        <a href={board(moves)}>
          <span class="grow"><strong>{name}</strong><span class="muted">{text}</span></span>
          <span class="figures score">
            {counted(games, 'game')}<span class="muted">{results(record)}</span>
          </span>
        </a>
      </li>
    {/each}
  </ul>
{/snippet}

<Card title="With {sideName(side)}" data-dossier={side}>
  {#if dossier}
    {#each dossier.changes as { text, games } (text)}
      <div>
        <p><Badge tone="warn">New</Badge> {text}</p>
        <details>
          <summary>Those games</summary><CitedGames {games} person={{ kind: 'rival', id: rival }} />
        </details>
      </div>
    {/each}
    {@render list(dossier.openings.slice(0, SHOWN))}
    {#if dossier.openings.length > SHOWN}
      <details>
        <summary>Rarer openings</summary>{@render list(dossier.openings.slice(SHOWN))}
      </details>
    {/if}
    <p class="muted">{dossier.basis} The scores are theirs.</p>
  {:else}
    <p class="muted">There is no game of theirs with this colour.</p>
  {/if}
</Card>

<style>
  a {
    display: flex;
    gap: var(--space-3);
    padding: var(--space-2) 0;
    border-top: 1px solid var(--border);
    color: inherit;
    text-decoration: none;
  }

  a:hover strong {
    text-decoration: underline;
  }

  a > span {
    display: grid;
    align-content: start;
  }

  .score {
    font-size: var(--text-sm);
    text-align: right;
    white-space: nowrap;
  }
</style>
