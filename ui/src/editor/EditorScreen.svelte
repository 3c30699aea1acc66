<script lang="ts">
  import ArrowUpDown from '@lucide/svelte/icons/arrow-up-down';
  import Copy from '@lucide/svelte/icons/copy';
  import Eraser from '@lucide/svelte/icons/eraser';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import Swords from '@lucide/svelte/icons/swords';
  import { EMPTY_BOARD, START } from '../board/squares';
  import type { Inspection } from '../ipc/generated/Inspection';
  import { inspectPosition } from '../ipc/generated/commands';
  import LikelyMoves from '../opponents/LikelyMoves.svelte';
  import OpponentSelect from '../opponents/OpponentSelect.svelte';
  import { Odds } from '../opponents/odds.svelte';
  import { OpponentChoice } from '../opponents/choice.svelte';
  import { navigate, replaceAddress, route } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Field from '../widgets/Field.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import Switch from '../widgets/Switch.svelte';
  import { copyText } from '../widgets/clipboard';
  import { messageOf } from '../widgets/toasts.svelte';
  import PlacementBoard from './PlacementBoard.svelte';
  import RightsFields from './RightsFields.svelte';
  import { editorDraft } from './draft.svelte';
  import { withField } from './placement';

  const draft = editorDraft();
  let inspection = $state.raw<Inspection>();
  let unreadable = $state<string>();
  let edits = 0;
  let inspected: Promise<void>;
  const legal = $derived(
    inspection?.problems.length === 0 && !unreadable ? inspection.fen : undefined,
  );
  const choice = new OpponentChoice(() => null);
  const odds = new Odds(() =>
    legal && draft.showsOdds ? { opponent: choice.id, line: { fen: legal, moves: [] } } : undefined,
  );

  async function inspect(text: string, { keepTyped = false } = {}) {
    const edit = ++edits;
    try {
      const answer = await inspectPosition(text);
      if (edit !== edits) return;
      [inspection, draft.fen, unreadable] = [answer, answer.fen, undefined];
      if (!keepTyped) draft.typed = answer.fen;
    } catch (error) {
      if (edit === edits) unreadable = messageOf(error);
    }
  }

  /** Shown at once, so that quick taps build on one another. */
  function edit(next: string) {
    draft.fen = next;
    inspected = inspect(next);
  }

  function type(text: string) {
    draft.typed = text;
    inspected = inspect(text, { keepTyped: true });
  }

  async function leaveFor(screen: string) {
    await inspected;
    if (legal) navigate(screen, { fen: legal });
  }

  if (route.params.fen) {
    draft.fen = draft.typed = route.params.fen;
    replaceAddress('editor');
  }
  // The board's position first, as the text may be unreadable.
  inspected = inspect(draft.fen, { keepTyped: true }).then(() =>
    edits === 1 ? inspect(draft.typed, { keepTyped: true }) : undefined,
  );
  choice.key = draft.oddsOf;
  $effect(() => () => (draft.oddsOf = choice.key));
</script>

<Page title="Board editor" places wide>
  {#snippet actions()}
    <Button icon={RotateCcw} label="Usual start" onclick={() => edit(START)} />
    <Button
      icon={Eraser}
      label="Clear the board"
      onclick={() => edit(`${EMPTY_BOARD} w - - 0 1`)}
    />
    <Button
      icon={ArrowUpDown}
      label="Flip the board"
      onclick={() => (draft.flipped = !draft.flipped)}
    />
  {/snippet}
  <div class="editor">
    <PlacementBoard
      bind:placement={
        () => draft.fen.split(' ')[0] ?? EMPTY_BOARD,
        (placement) => edit(withField(draft.fen, 0, placement))
      }
      orientation={draft.flipped ? 'black' : 'white'}
      arrows={odds.arrows}
    />
    <Card>
      {#each inspection?.problems ?? [] as problem (problem)}
        <Notice tone="warn">{problem}</Notice>
      {/each}
      {#if inspection}<RightsFields {inspection} onedit={edit} />{/if}
      <div class="fen">
        <Field label="FEN" error={unreadable}>
          <input
            name="fen"
            spellcheck="false"
            autocapitalize="none"
            autocomplete="off"
            bind:value={() => draft.typed, type}
          />
        </Field>
        <Button
          icon={Copy}
          label="Copy FEN"
          disabled={!!unreadable}
          onclick={() => copyText(draft.fen, 'FEN')}
        />
      </div>
      <Switch label="Show likely moves" bind:checked={draft.showsOdds} />
      {#if draft.showsOdds && legal}
        <OpponentSelect {choice} />
        <LikelyMoves {odds} player={choice.name} />
      {/if}
      <Button variant="primary" icon={Swords} disabled={!legal} onclick={() => leaveFor('play')}>
        Play from here
      </Button>
      <Button disabled={!legal} onclick={() => leaveFor('analysis')}>Analyse</Button>
    </Card>
  </div>
</Page>

<style>
  .editor {
    --most: max(100vh - 270px, 240px);
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    justify-content: center;
    gap: var(--space-4);
  }
  @media (min-width: 640px) and (orientation: landscape) {
    .editor {
      grid-template-columns: minmax(264px, max(var(--most), 264px)) minmax(250px, 420px);
    }
  }
  .fen {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: var(--space-2);
  }
  .fen > :global(button) {
    margin-top: 24px;
  }
</style>
