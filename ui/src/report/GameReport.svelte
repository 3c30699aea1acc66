<!-- What stands beneath the board: the review in sum, playing strength, and the style of one game. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { GameRef } from '../ipc/generated/GameRef';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { StoredReview } from '../ipc/generated/StoredReview';
  import { annotatedPgn, gameStyle } from '../ipc/generated/commands';
  import ReportProgress from '../jobs/ReportProgress.svelte';
  import { ReportTask } from '../jobs/reportTask.svelte';
  import { newJob } from '../jobs/request';
  import Badge from '../widgets/Badge.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { copyText } from '../widgets/clipboard';
  import { toastError } from '../widgets/toasts.svelte';

  import StyleSummary from './StyleSummary.svelte';
  import LevelCard from './LevelCard.svelte';
  import ReviewView from './ReviewView.svelte';
  import ReportFrame from './ReportFrame.svelte';
  import { SIDES } from './wording';
  import Folded from '../widgets/Folded.svelte';

  interface Props {
    game: GameRef;
    reviewing: ReportTask<StoredReview>;
    /** The side that the account's owner had, if either. */
    side: PlayerSide | null;
    onshow: (plies: number) => void;
    ondeepen: () => void;
  }

  const { game, reviewing, side, onshow, ondeepen }: Props = $props();
  const styling = new ReportTask(() => gameStyle(game));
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

  const copyAnnotated = () =>
    annotatedPgn(newJob(), game).then((pgn) => copyText(pgn, 'Annotated PGN'), toastError);
</script>

<ReportFrame
  title={style ? `${style.sides.white.name} vs ${style.sides.black.name}` : 'Game'}
  {text}
>
  {#snippet actions()}
    <Button icon={Copy} onclick={copyAnnotated}>Copy annotated PGN</Button>
  {/snippet}
  <Card title="Review" data-report="review">
    {#if review}
      {#if review.opening}<p class="opening">
          <Badge>{review.opening.eco}</Badge>
          {review.opening.name}
        </p>{/if}
      <ReviewView {review} />
      {#if !reviewing.value?.isDeep && review.moves.length > 0}<div data-controls>
          <Button onclick={ondeepen}>Look deeper</Button>
        </div>{/if}
    {:else}
      <ReportProgress report={reviewing} label="Grading the moves…" />
    {/if}
  </Card>
  {#if review && levels?.white}<Folded title="Playing strength">
      <LevelCard {levels} sides={review.sides} />
    </Folded>{/if}
  {const shown = $derived(
    SIDES.filter((color) => {
      const { places = [], mostLike = [], leastLike = [] } = style?.sides[color] ?? {};
      return places.length + mostLike.length + leastLike.length > 0;
    }),
  )}
  {#if !style || shown.length > 0}
    <Card title="Style in this game" data-report="style">
      {#if style}
        <div class="grid" style:--column="300px">
          {#each shown as color (color)}
            <StyleSummary
              side={color}
              axes={style.axes}
              style={style.sides[color]}
              whom={color === side ? 'you' : 'its player'}
              {onshow}
            />
          {/each}
        </div>
      {:else}
        <ReportProgress report={styling} label="Measuring both sides…" />
      {/if}
    </Card>
  {/if}
</ReportFrame>

<style>
  .opening {
    font-size: var(--text-sm);
  }
</style>
