<!-- One exercise of the picture after another. -->
<script lang="ts">
  import BoardHeading from '../analysis/BoardHeading.svelte';
  import BoardLayout from '../analysis/BoardLayout.svelte';
  import Board from '../board/Board.svelte';
  import SquareGrid from '../board/SquareGrid.svelte';
  import { EMPTY_BOARD } from '../board/squares';
  import { movesInWords, numbered } from '../game/announcements';
  import MoveInput from '../input/MoveInput.svelte';
  import type { VisualisationAnswer } from '../ipc/generated/VisualisationAnswer';
  import type { VisualisationTask } from '../ipc/generated/VisualisationTask';
  import { answerVisualisation, startVisualisation } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import ListenerNotice from '../listening/ListenerNotice.svelte';
  import { Listener } from '../listening/listener.svelte';
  import { route } from '../platform/navigation.svelte';
  import { settings } from '../settings/settings.svelte';
  import { lookForVoice, say, announcement, voice } from '../voice/voice.svelte';
  import Button from '../widgets/Button.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { PICTURE_KINDS } from './visualisation';

  const { kind, name } =
    PICTURE_KINDS.find(({ kind }) => kind === route.params.kind) ?? PICTURE_KINDS[0];
  const starting = new Task();
  let task = $state.raw<VisualisationTask>();
  /** Whether the position before the moves is still being looked at. */
  let studying = $state(false);
  let marked = $state.raw<Extract<VisualisationAnswer, { kind: 'marked' }>>();
  let notice = $state('');
  const byEar = $derived(settings.pictureByEar && !voice.missing);
  const entry = $state({
    text: '',
    async submit() {
      const text = entry.text;
      entry.text = '';
      if (text.trim()) await answer(text).catch(toastError);
    },
  });
  const squares: string[] = $derived(entry.text.toLowerCase().match(/[a-h][1-8]/g) ?? []);
  const listener = new Listener({
    topic: () => ({ kind: 'picture' }),
    onwords: answer,
    isMarked: true,
  });

  function toggle(square: string) {
    const others = squares.filter((other) => other !== square);
    entry.text = (others.length < squares.length ? others : [...others, square]).join(' ');
  }

  function tell(words: string) {
    announcement().text = words;
    if (byEar || listener.ready) void say(words);
  }

  function present() {
    if (task?.start && studying) tell(`${task.start[1]} Say yes when you are ready.`);
    else if (task) tell(`${notice} ${movesInWords(task.moves)} ${task.question}`);
  }

  const next = () =>
    starting.run(async () => {
      task = await startVisualisation(kind);
      [marked, notice, studying] = [undefined, '', !!task.start];
      present();
    });

  function begin() {
    studying = false;
    present();
  }

  async function answer(text: string) {
    const reply = await answerVisualisation(text);
    [notice, listener.doubted] = ['', undefined];
    if (reply.kind === 'marked' || reply.kind === 'onward') entry.text = '';
    if (reply.kind === 'marked') {
      [marked, studying] = [reply, false];
      tell(reply.text.split('\n')[0] ?? '');
    } else if (reply.kind === 'onward') {
      [task, notice] = [reply.task, 'Right.'];
      present();
    } else if (reply.kind === 'unclear') tell((notice = reply.text));
    else if (reply.command === 'yes' && marked) await next();
    else if (reply.command === 'yes') begin();
    else if (!marked) present();
  }

  if (settings.pictureByEar) void lookForVoice();
  void next();
</script>

<p class="visually-hidden" aria-live="polite">{announcement().text}</p>
{#if starting.error}
  <Page title={name}><Notice tone="warn">{starting.error.message}</Notice></Page>
{:else if task}
  {const { source, start, side, moves, question } = $derived(task)}
  <BoardLayout>
    {#snippet heading()}<BoardHeading title={name} subtitle={source} />{/snippet}
    {#snippet board()}
      {#if marked}
        <Board fen={marked.fen} orientation={side} label="The true position" />
      {:else if start && studying}
        <Board fen={start[0]} orientation={side} label="Chessboard. {start[1]}" />
      {:else}
        <Board fen={EMPTY_BOARD} orientation={side} label="An empty board">
          <SquareGrid orientation={side} marked={squares} ontap={toggle} />
        </Board>
      {/if}
    {/snippet}
    {#snippet panel()}
      <div class="stack words">
        {#if studying}
          <p>Take the position in. It goes when the moves begin.</p>
        {:else}
          {#if notice}<p class="muted">{notice}</p>{/if}
          {#if !byEar || marked}
            <p class="moves" data-testid="moves">
              {moves
                .map((move, at) => (at && move.side === 'black' ? move.san : numbered(move)))
                .join(' ')}
            </p>
          {/if}
          <p><strong>{question}</strong></p>
        {/if}
        {#if marked}
          <Notice tone={marked.passed ? 'good' : 'warn'}>{marked.text}</Notice>
        {/if}
      </div>
      <ListenerNotice {listener} />
      {#if !studying && !marked}
        <MoveInput
          {entry}
          {listener}
          offersKeypad={false}
          action="Answer"
          name="answer"
          label="Your answer"
          example="Your answer"
        />
      {/if}
      <div class="row actions">
        {#if marked}
          <Button variant="primary" busy={starting.busy} onclick={next}>Another</Button>
        {:else if studying}
          <Button variant="primary" onclick={begin}>I have it</Button>
        {:else}
          {#if byEar}<Button onclick={present}>Repeat</Button>{/if}
          <Button onclick={() => answer('skip').catch(toastError)}>Show the answer</Button>
        {/if}
      </div>
    {/snippet}
  </BoardLayout>
{:else}
  <Loading />
{/if}

<style>
  .words {
    --gap: var(--space-2);
    flex: 1;
    align-content: start;
    padding: var(--space-1);
    font-size: var(--text-sm);
  }
  .moves {
    font-size: var(--text-lg);
  }
  .actions {
    padding: var(--space-1) 0;
  }
</style>
