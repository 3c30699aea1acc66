<!-- A game at its bad move, with the legal moves that make the rest fit. It is the library's game with
the address's id, or else one that was pasted, or skipped in a file. -->
<script lang="ts">
  import Board from '../board/Board.svelte';
  import BoardWithText from '../board/BoardWithText.svelte';
  import { counted } from '../design/wording';
  import MoveList from '../game/MoveList.svelte';
  import type { Mending } from '../ipc/generated/Mending';
  import { importPasted, mend, mendGame, saveMended } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import { currentImport } from '../jobs/importing.svelte';
  import { mendDraft } from '../library/mending.svelte';
  import { href } from '../platform/address';
  import { route } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';

  const draft = mendDraft();
  const task = new Task();

  const id = route.params.id ? Number(route.params.id) : undefined;
  const isFromFile = route.params.from === 'file';
  let stored = $state.raw<Mending | null>(null);
  const mending = $derived(id === undefined ? draft.mending : stored);

  if (id !== undefined) void task.run(async () => (stored = await mendGame(id)));
  else if (!draft.mending) location.replace(href('import'));

  /** Gives the game's id, if it has one. */
  async function save(text: string) {
    if (id !== undefined) return saveMended(id, text).then(() => id);
    const importing = currentImport();
    const summary = await importPasted(text);
    // The file's account stays, as it may list more games to mend.
    if (!isFromFile || summary.onlyGame === null) importing.summary = summary;
    return summary.onlyGame;
  }

  /** There may be another bad move further on. */
  const take = (text: string) =>
    task.run(async () => {
      const next = await mend(text);
      if (next) return id === undefined ? (draft.mending = next) : (stored = next);
      const saved = await save(text);
      location.replace(saved === null ? href('import') : href('game', { id: saved }));
    });
</script>

{#if mending}
  {const { problem, replay, later, repairs, cutShort } = $derived(mending)}
  {const {
    fen = '',
    lastMove,
    check,
  } = $derived(replay.positions.at(-1) ?? { fen: undefined, lastMove: null, check: false })}
  <Page title="Mend the game" subtitle="{replay.white} – {replay.black}" back>
    <Card>
      <BoardWithText>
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
          If you end the game here, the other moves are kept as a comment, and you can mend it
          later.
        </p>
        {#if task.error}<Notice tone="danger">{task.error.message}</Notice>{/if}
      </BoardWithText>
    </Card>
  </Page>
{:else}
  <Page title="Mend the game" back>
    {#if task.busy}
      <Loading />
    {:else if task.error}
      <Notice tone="danger">{task.error.message}</Notice>
    {:else}
      <Notice>This game has no unread moves left to mend.</Notice>
    {/if}
  </Page>
{/if}
