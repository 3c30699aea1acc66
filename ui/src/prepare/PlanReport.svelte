<!-- A plan, as far as it has got, with the owner's notes. -->
<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import Download from '@lucide/svelte/icons/download';
  import NotebookPen from '@lucide/svelte/icons/notebook-pen';
  import { lineParams } from '../analysis/address';
  import { personParams } from '../opponents/address';
  import { sideName } from '../board/squares';
  import { counted, percent } from '../design/wording';
  import { startGame } from '../game/start';
  import type { GamePlan } from '../ipc/generated/GamePlan';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import { addToRepertoire, exportPlan, lineNotes, savePosition } from '../ipc/generated/commands';
  import { newJob } from '../jobs/request';
  import { navigate } from '../platform/navigation.svelte';
  import ReportFrame from '../report/ReportFrame.svelte';
  import TrapsCard from '../report/TrapsCard.svelte';
  import { results } from '../report/wording';
  import SavedPositions from '../train/SavedPositions.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';
  import { tellSaved, toast, toastError } from '../widgets/toasts.svelte';
  import Brief from './Brief.svelte';
  import NoteDialog from './NoteDialog.svelte';
  import PlanLine from './PlanLine.svelte';
  import SparButtons from './SparButtons.svelte';

  interface Props {
    plan: GamePlan;
    person: OpponentId;
    /** The whole plan in words, once the traps are found; until then, how far that is. */
    text?: string;
    fraction: number;
    /** The repertoire has changed. */
    onchange: () => void;
  }
  const { plan, person, text, fraction, onchange }: Props = $props();

  /** Less likely lines are folded away, but for the first few. */
  const TINY = 0.05;
  const ALWAYS_SHOWN = 2;
  const side = $derived(plan.side);
  const linesAt = (places: number[]) => places.flatMap((place) => plan.lines[place] ?? []);
  const main = $derived(linesAt(plan.main));
  const shown = $derived(
    main.filter(({ probability }, place) => probability >= TINY || place < ALWAYS_SHOWN),
  );
  const gaps = $derived(linesAt(plan.gaps).flatMap(({ gap }) => gap ?? []));

  let changes = $state(0);
  let noting = $state.raw<{ moves: string[]; line: string; text: string }>();
  const saved = new LiveQuery(() => (void changes, lineNotes(person, side)));
  const notes = $derived(saved.value ?? []);
  const isSame = (one: string, other: string) =>
    one.split(' ', 3).join() === other.split(' ', 3).join();
  const noteAt = (fen: string) => notes.find((note) => isSame(note.fen, fen))?.text ?? '';
  const otherNotes = $derived(
    notes.filter(({ fen, text }) => !text || !shown.some((line) => isSame(line.fen, fen))),
  );
  const noted = $derived(notes.map(({ line, text }) => `\n  ${line}  ${text}`).join(''));

  const show = (moves: string[], more = {}) =>
    navigate('analysis', { side, ...personParams(person), ...lineParams({ moves }), ...more });
  const adopt = (moves: string[]) =>
    addToRepertoire(side, { fen: null, moves }, true).then(toast).then(onchange, toastError);

  async function save(moves: string[], name: string) {
    await savePosition(name.slice(0, 60), { fen: null, moves }, side, person);
    changes++;
    toast('Position saved');
  }
</script>

{#snippet list(lines: GamePlan['lines'])}
  <ol class="plain-list">
    {#each lines as line (line.text)}
      {const { moves, text, fen, opening } = $derived(line)}
      <PlanLine {line} {side} {person} note={noteAt(fen)}>
        <SparButtons {person} {side} line={{ moves }} />
        <Button onclick={() => show(moves)}>Explore</Button>
        <Button
          variant="quiet"
          icon={NotebookPen}
          label="My note on {text}"
          onclick={() => (noting = { moves, line: text, text: noteAt(fen) })}
        />
        <Button
          variant="quiet"
          icon={Bookmark}
          label="Save this position"
          onclick={() => save(moves, opening ?? text).catch(toastError)}
        />
      </PlanLine>
    {/each}
  </ol>
{/snippet}

<ReportFrame
  title="{sideName(side)} against {plan.rival}"
  text={text && text + (noted && `\nMy notes${noted}\n`)}
>
  {#snippet actions()}
    <Button icon={Download} onclick={() => tellSaved('PGN', exportPlan(newJob(), person, side))}>
      Export PGN
    </Button>
  {/snippet}
  <Brief {plan} {person} onshow={show} onadopt={adopt} />
  <Card title="The likeliest lines" data-report="lines">
    <p class="muted">
      The percentages are their copy’s chances of going there, and add up to {percent(
        shown.reduce((sum, line) => sum + line.probability, 0),
      )} here. The engine’s scores are White’s.
    </p>
    {@render list(shown)}
    {#if shown.length < main.length}
      <details>
        <summary>{counted(main.length - shown.length, 'rarer line')}</summary>{@render list(
          main.slice(shown.length),
        )}
      </details>
    {/if}
  </Card>
  {#if otherNotes.length > 0}
    <Card title="My notes" data-report="notes">
      {#each otherNotes as note (note.fen)}
        <div class="entry">
          <div class="grow">
            <strong>{note.line}</strong>
            <p class="note">{note.text}</p>
          </div>
          <Button data-controls label="Explore {note.line}" onclick={() => show(note.moves)}>
            Explore
          </Button>
          <Button
            data-controls
            variant="quiet"
            icon={NotebookPen}
            label="My note on {note.line}"
            onclick={() => (noting = note)}
          />
        </div>
      {/each}
    </Card>
  {/if}
  {#if gaps.length > 0}
    <Card data-report="gaps">
      <details>
        <summary>Your gaps: {counted(gaps.length, 'move')} without an answer</summary>
        {#each gaps as { moves, text, probability, games, answer } (text)}
          <div class="entry">
            <div class="grow">
              <strong>{text}</strong>
              <p class="muted">
                {percent(probability)} likely; {games
                  ? `in ${counted(games, 'game')} of theirs`
                  : 'never in their games'}. {answer?.text}
              </p>
            </div>
            <div class="row" data-controls>
              {#if answer}<Button onclick={() => adopt(answer.moves)}>
                  Add {answer.played.text}
                </Button>{/if}
              <Button
                variant="quiet"
                label="Answer {text}"
                onclick={() => show(moves, { answer: 1 })}
              >
                Look
              </Button>
            </div>
          </div>
        {/each}
      </details>
    </Card>
  {/if}
  {#if plan.weakSpots.length > 0}
    <Card>
      <details>
        <summary>Where they have scored badly</summary>
        {#each plan.weakSpots as { moves, text, games, record, expected, last, inRepertoire } (text)}
          <div class="entry">
            <div class="grow">
              <strong>{text}</strong>
              {#if inRepertoire && plan.hasRepertoire}<Badge tone="good">
                  In your repertoire
                </Badge>{/if}
              <p class="muted">
                They scored {results(record)} in {counted(games, 'game')}{last
                  ? ` up to ${last}`
                  : ''}, where the ratings expect {percent(expected)}.
              </p>
            </div>
            <Button data-controls label="Explore {text}" onclick={() => show(moves)}>
              Explore
            </Button>
          </div>
        {/each}
        <p class="muted">So few games may be chance.</p>
      </details>
    </Card>
  {/if}
  {#if plan.traps}
    <TrapsCard
      heading="Traps"
      traps={plan.traps}
      onplay={(moves) => startGame({ opponent: person, side, moves })}
    />
  {:else}
    <Card title="Traps"><ProgressBar label="Looking for traps" {fraction} /></Card>
  {/if}
  {#if person.kind === 'rival'}<SavedPositions rival={person.id} {changes} />{/if}
</ReportFrame>

{#if noting}<NoteDialog
    {person}
    {side}
    note={noting}
    onclose={() => ((noting = undefined), changes++)}
  />{/if}

<style>
  .entry {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) 0;
    border-top: 1px solid var(--border);
  }

  .entry > .grow {
    flex-basis: 240px;
  }

  .note {
    white-space: pre-line;
  }
</style>
