<script lang="ts">
  import { counted } from '../design/wording';
  import type { GameRow } from '../ipc/generated/GameRow';
  import { href } from '../platform/address';
  import Badge from '../widgets/Badge.svelte';
  import { day, score } from './wording';

  /** The game opens at `fen`, if there is one. */
  const { game, fen, isReference }: { game: GameRow; fen?: string; isReference?: boolean } =
    $props();
  const details = $derived(
    [
      day(game.date),
      game.event,
      game.opening,
      (game.whiteRating ?? game.blackRating) && game.ratingPool,
      counted(game.moves, 'move'),
    ].filter(Boolean),
  );
</script>

{#snippet player(name: string, rating: number | null)}
  {name === '?' ? 'Unknown' : name}{#if rating}&nbsp;<span class="muted figures">
      {rating}
    </span>{/if}
{/snippet}

<a href={href(isReference ? 'reference-game' : 'game', { id: game.id, ...(fen && { fen }) })}>
  <span class="grow">
    <span class="players">
      {@render player(game.white, game.whiteRating)} – {@render player(
        game.black,
        game.blackRating,
      )}
    </span>
    <span class="muted ellipsis details">{details.join(' · ')}</span>
  </span>
  {#if game.won === null}
    <Badge>{score(game.result)}</Badge>
  {:else}
    <Badge tone={game.won ? 'good' : 'danger'}>{game.won ? 'Won' : 'Lost'}</Badge>
  {/if}
</a>

<style>
  a {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    margin: 0 calc(-1 * var(--space-2));
    padding: var(--space-2);
    border-radius: var(--radius);
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    background: var(--surface-2);
  }
  .players {
    font-weight: 550;
  }
  .players .muted {
    font-weight: 400;
  }
  .details {
    display: block;
  }
</style>
