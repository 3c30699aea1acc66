<!-- The review and the stylometry of one finished game. Both start by themselves. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { GameRef } from '../ipc/generated/GameRef';
  import type { GameReview } from '../ipc/generated/GameReview';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
  import { gameStyle, reviewGame } from '../ipc/generated/commands';
  import { startGame } from '../play/start';
  import Badge from '../widgets/Badge.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { copyText } from '../widgets/clipboard';
  import ChancesGraph from './ChancesGraph.svelte';
  import GameStyleView from './GameStyleView.svelte';
  import Impression from './Impression.svelte';
  import LevelCard from './LevelCard.svelte';
  import Pending from './Pending.svelte';
  import ReviewView from './ReviewView.svelte';
  import Sheet from './Sheet.svelte';
  import { Making } from './making.svelte';
  import { typicalOpponent } from './sparring';
  import { SIDES, otherSide } from './wording';

  interface Props {
    game: GameRef;
    /** The side that the account's owner had, if either. */
    side?: PlayerSide | null;
    opponent?: OpponentId | null;
  }

  const { game, side = null, opponent = null }: Props = $props();
  const styling = new Making(() => gameStyle(game));
  const reviewing = new Making((job) => reviewGame(job, game));
  const style = $derived(styling.value?.data);
  const review = $derived(reviewing.value?.report.data);
  const levels = $derived(reviewing.value?.playedLike.data);
  const text = $derived(
    styling.value &&
      reviewing.value &&
      [reviewing.value.report, reviewing.value.playedLike, styling.value]
        .map((part) => part.text)
        .join('\n'),
  );

  function playOn({ start, moves, sides }: GameReview, from: ReviewedMove) {
    const own = side ?? from.side;
    void startGame({
      opponent: opponent ?? typicalOpponent(sides[otherSide(own)].rating),
      side: own,
      fen: start,
      // After the other side's error, it is the player's turn to punish it.
      moves: moves.slice(0, from.ply + Number(from.side !== own)).map(({ played }) => played.uci),
    });
  }
</script>

<Sheet title={style ? `${style.sides.white.name} vs ${style.sides.black.name}` : 'Game'} {text}>
  {#snippet actions()}
    <Button
      icon={Copy}
      onclick={() => copyText(reviewing.value?.annotatedPgn ?? '', 'Annotated PGN')}
    >
      Copy annotated PGN
    </Button>
  {/snippet}
  <Card title="Review" data-report="review">
    {#if review}
      {#if review.opening}<p class="opening">
          <Badge>{review.opening.eco}</Badge>
          {review.opening.name}
        </p>{/if}
      <ReviewView {review} side={side ?? 'white'} onplay={(move) => playOn(review, move)} />
    {:else}
      {#if reviewing.moves.length > 0}
        <ChancesGraph
          moves={reviewing.moves}
          plies={Math.round(reviewing.moves.length / reviewing.fraction)}
        />
      {/if}
      <Pending making={reviewing} label="Grading the moves…" />
    {/if}
  </Card>
  {#if review && levels?.white}<LevelCard {levels} sides={review.sides} />{/if}
  <Card title="Style in this game" data-report="style">
    {#if style}
      <div class="row">
        {#each SIDES as color (color)}
          <Impression
            side={color}
            style={style.sides[color]}
            isModel={opponent !== null && color !== side}
          />
        {/each}
      </div>
      {#if style.traits.length > 0}<GameStyleView {style} />{/if}
    {:else}
      <Pending making={styling} label="Measuring both sides…" />
    {/if}
  </Card>
</Sheet>

<style>
  .opening {
    font-size: var(--text-sm);
  }
</style>
