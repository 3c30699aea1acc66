<!-- A board on which to find a better move; the engine grades the try. -->
<script lang="ts">
  import Board from '../board/Board.svelte';
  import type { Diagram } from '../ipc/generated/Diagram';
  import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
  import { gradeMove } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import Field from '../widgets/Field.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import Beside from './Beside.svelte';
  import { GRADES, capitalised } from './wording';

  const { diagram, onreveal }: { diagram: Diagram; onreveal: () => void } = $props();
  let tried = $state.raw<ReviewedMove>();
  let chosen = $state('');

  function grade(uci: string) {
    return gradeMove({ fen: diagram.fen, moves: [uci] }).then(
      (graded) => (tried = graded),
      toastError,
    );
  }
</script>

<Beside>
  {#snippet board()}
    <Board
      fen={tried?.fen ?? diagram.fen}
      check={tried?.check ?? diagram.check}
      lastMove={tried?.played.uci}
      orientation={diagram.side}
      legalMoves={tried ? [] : diagram.choices.map(({ uci }) => uci)}
      onmove={grade}
    />
  {/snippet}
  {#if !tried}
    <Notice>
      {capitalised(diagram.side)} to move. Find something better than {diagram.played.text}.
    </Notice>
    <div class="row choice">
      <div class="grow">
        <Field label="Or choose a move">
          <select bind:value={chosen}>
            {#each diagram.choices as { uci, text } (uci)}<option value={uci}>{text}</option>{/each}
          </select>
        </Field>
      </div>
      <Button disabled={!chosen} onclick={() => grade(chosen)}>Play it</Button>
    </div>
  {:else if tried.error || tried.played.uci === diagram.played.uci}
    <Notice tone="warn">
      {tried.played.text}: {tried.played.uci === diagram.played.uci
        ? 'that was the move played'
        : GRADES[tried.grade].name.toLowerCase()}. There is better.
    </Notice>
  {:else}
    <Notice tone="good">{tried.played.text} is a good move.</Notice>
  {/if}
  <div class="row">
    {#if tried}<Button onclick={() => (tried = undefined)}>Try again</Button>{/if}
    <Button onclick={onreveal}>Show the answer</Button>
  </div>
</Beside>

<style>
  .choice {
    align-items: flex-end;
  }
</style>
