<script lang="ts">
  import ArrowUpDown from '@lucide/svelte/icons/arrow-up-down';
  import Copy from '@lucide/svelte/icons/copy';
  import Eraser from '@lucide/svelte/icons/eraser';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import Swords from '@lucide/svelte/icons/swords';
  import { EMPTY_BOARD } from '../board/squares';
  import type { Inspection } from '../ipc/generated/Inspection';
  import { inspectPosition } from '../ipc/play';
  import LikelyMoves from '../play/LikelyMoves.svelte';
  import OpponentSelect from '../play/OpponentSelect.svelte';
  import { Odds } from '../play/odds.svelte';
  import { OpponentChoice } from '../play/opponents.svelte';
  import { href } from '../shell/address';
  import { navigate, route } from '../shell/navigation.svelte';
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
  import { withField } from './placement';

  const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

  let fen = $state(START);
  let typed = $state(START);
  let inspection = $state.raw<Inspection>();
  let unreadable = $state<string>();
  let flipped = $state(false);
  let showsOdds = $state(false);
  let edits = 0;
  const legal = $derived(inspection?.problems.length === 0 ? inspection.fen : undefined);
  const choice = new OpponentChoice(() => null);
  const odds = new Odds(() =>
    legal && showsOdds ? { opponent: choice.id, line: { fen: legal, moves: [] } } : undefined,
  );

  async function inspect(text: string, { keepTyped = false } = {}) {
    const edit = ++edits;
    try {
      const answer = await inspectPosition(text);
      if (edit !== edits) return;
      [inspection, fen, unreadable] = [answer, answer.fen, undefined];
      if (!keepTyped) typed = answer.fen;
    } catch (error) {
      if (edit === edits) unreadable = messageOf(error);
    }
  }

  /** Shown at once, so that quick taps build on one another. */
  function edit(next: string) {
    fen = next;
    void inspect(next);
  }

  function playFromHere() {
    // So that Back returns to this position.
    history.replaceState(null, '', href('editor', { fen }));
    navigate('play', { fen });
  }

  void inspect(route.params.fen ?? START);
</script>

<Page title="Board editor" wide>
  {#snippet actions()}
    <Button icon={RotateCcw} label="Usual start" onclick={() => edit(START)} />
    <Button
      icon={Eraser}
      label="Clear the board"
      onclick={() => edit(`${EMPTY_BOARD} w - - 0 1`)}
    />
    <Button icon={ArrowUpDown} label="Flip the board" onclick={() => (flipped = !flipped)} />
  {/snippet}
  <div class="editor">
    <PlacementBoard
      bind:placement={
        () => fen.split(' ')[0] ?? EMPTY_BOARD, (placement) => edit(withField(fen, 0, placement))
      }
      orientation={flipped ? 'black' : 'white'}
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
            bind:value={typed}
            oninput={(event) => inspect(event.currentTarget.value, { keepTyped: true })}
          />
        </Field>
        <Button icon={Copy} label="Copy FEN" onclick={() => copyText(fen, 'FEN')} />
      </div>
      <Switch label="Show likely moves" bind:checked={showsOdds} />
      {#if showsOdds && legal}
        <OpponentSelect {choice} />
        <LikelyMoves {odds} player={choice.name} />
      {/if}
      <Button variant="primary" icon={Swords} disabled={!legal} onclick={playFromHere}>
        Play from here
      </Button>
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
