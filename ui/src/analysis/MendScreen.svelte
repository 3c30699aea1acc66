<!-- A pasted game at its bad move, with the legal moves that make the rest fit. -->
<script lang="ts">
  import Board from '../board/Board.svelte';
  import { counted } from '../design/wording';
  import { importPasted, mend } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import { importing } from '../library/importing.svelte';
  import MoveList from '../play/MoveList.svelte';
  import Beside from '../report/Beside.svelte';
  import { href } from '../shell/address';
  import { kept } from '../shell/kept';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { MendDraft } from './mending.svelte';

  const draft = kept(MendDraft);
  const task = new Task();

  if (!draft.mending) location.replace(href('import'));

  /** There may be another bad move further on. */
  const take = (text: string) =>
    task.run(async () => {
      const next = await mend(text);
      if (next) return (draft.mending = next);
      const summary = await importPasted(text);
      importing.summary = summary;
      location.replace(
        summary.onlyGame === null ? href('import') : href('game', { id: summary.onlyGame }),
      );
    });
</script>

{#if draft.mending}
  {const { problem, replay, later, repairs, cutShort } = $derived(draft.mending)}
  {const {
    fen = '',
    lastMove,
    check,
  } = $derived(replay.positions.at(-1) ?? { fen: undefined, lastMove: null, check: false })}
  <Page title="Mend the game" subtitle="{replay.white} – {replay.black}" back>
    <Card>
      <Beside>
        {#snippet board()}
          {const here = $derived(repairs.filter(({ ply }) => ply === replay.moves.length))}
          <Board
            {fen}
            {lastMove}
            {check}
            arrows={here.map(({ replacement }) => ({ uci: replacement.uci }))}
          />
          <MoveList moves={replay.moves} columns={false} />
        {/snippet}
        <Notice tone="warn">Its {problem}.</Notice>
        {#each repairs as { ply, written, replacement, fits, text } (text)}
          <div class="row">
            <Button
              variant={fits === later ? 'primary' : 'plain'}
              disabled={task.busy}
              onclick={() => take(text)}
            >
              {replacement.text}
            </Button>
            <p class="muted grow">
              {#if ply < replay.moves.length}Earlier, in place of {written}.{/if}
              {#if later > 0}{fits === later
                  ? 'All the rest fits'
                  : `${fits} of the ${counted(later, 'later move')} fit`}.{/if}
            </p>
          </div>
        {/each}
        <div>
          <Button disabled={task.busy} onclick={() => take(cutShort)}>End the game here</Button>
        </div>
        <p class="muted">
          Ending it keeps the other moves as a comment, and you can enter them on the board.
        </p>
        {#if task.error}<Notice tone="danger">{task.error.message}</Notice>{/if}
      </Beside>
    </Card>
  </Page>
{/if}
