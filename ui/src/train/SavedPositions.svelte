<!-- The positions saved for sparring, with the owner's score in each. -->
<script lang="ts">
  import Swords from '@lucide/svelte/icons/swords';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { sideName } from '../board/squares';
  import { startGame } from '../game/start';
  import type { RivalId } from '../ipc/generated/RivalId';
  import { forgetPosition, savedPositions, savePosition } from '../ipc/generated/commands';
  import { describe } from '../opponents/ids';
  import { LineupQuery } from '../opponents/lineup.svelte';
  import { results } from '../report/wording';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Pencil from '@lucide/svelte/icons/pencil';
  import type { SavedPosition } from '../ipc/generated/SavedPosition';
  import Board from '../board/Board.svelte';
  import RenameDialog from '../widgets/RenameDialog.svelte';

  /** With `rival`, only those against them. `changes` has the list fetched again. */
  let { rival, changes = 0 }: { rival?: RivalId; changes?: number } = $props();
  let naming = $state.raw<SavedPosition>();
  const lineup = new LineupQuery();
  const all = new LiveQuery(() => (void changes, savedPositions()));
  const saved = $derived(
    all.value?.filter(
      ({ opponent }) => rival === undefined || (opponent.kind === 'rival' && opponent.id === rival),
    ) ?? [],
  );
</script>

{#if saved.length > 0}
  <Card title="Saved positions" data-controls>
    {#each saved as position (position.id)}
      {const { id, name, line, fen, side, opponent, score } = $derived(position)}
      <div class="position">
        <div class="board"><Board {fen} orientation={side} small label={name} /></div>
        <div class="grow">
          <strong>{name}</strong>
          <p class="muted figures">
            As {sideName(side)} against {(lineup.value && describe(opponent, lineup.value)?.name) ??
              'a stand-in'}: {results(score)}
          </p>
          <div class="row">
            <Button
              icon={Swords}
              label="Spar from {name}"
              onclick={() => startGame({ opponent, side, ...line })}
            />
            <Button
              icon={EyeOff}
              label="Spar blindfold from {name}"
              onclick={() => startGame({ opponent, side, ...line, blindfold: true })}
            />
            <Button
              variant="quiet"
              icon={Pencil}
              label="Rename {name}"
              onclick={() => (naming = position)}
            />
            <Button
              variant="quiet"
              icon={Trash}
              label="Forget {name}"
              onclick={() => forgetPosition(id).then(() => changes++, toastError)}
            />
          </div>
        </div>
      </div>
    {/each}
  </Card>
{/if}
{#if naming}
  {const { name, line, side, opponent } = $derived(naming)}
  <RenameDialog
    title="Name this position"
    {name}
    rename={(name) => savePosition(name, line, side, opponent).then(() => changes++)}
    onclose={() => (naming = undefined)}
  />
{/if}

<style>
  .board {
    flex: none;
    width: 96px;
  }

  .row {
    gap: 2px;
  }

  .position {
    display: flex;
    align-items: center;
  }
</style>
