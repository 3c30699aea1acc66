<script lang="ts">
  import { opposite, sideName } from '../board/squares';
  import { startGame } from '../game/start';
  import type { MoveLine } from '../ipc/generated/MoveLine';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { WatchView } from '../ipc/generated/WatchView';
  import { currentGame } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';

  interface Props {
    players: WatchView['players'];
    line: MoveLine;
    onclose: () => void;
  }

  const { players, line, onclose }: Props = $props();
  const current = new LiveQuery(currentGame);
  const starting = new Task();

  const takeOver = (side: PlayerSide) =>
    starting.run(() =>
      startGame({ opponent: players[opposite(side)].id, side, ...line, warned: !!current.value }),
    );
</script>

<Dialog title="Take over" {onclose}>
  <p>Play on from the position shown, with your usual clock and blindfold.</p>
  {#if current.value?.canTakeBack}
    <Notice tone="warn">
      Your game against {current.value.opponentName} is not over. It will go to the library, where you
      can continue it.
    </Notice>
  {/if}
  <div class="stack">
    {#each ['white', 'black'] as const as side (side)}
      <Button disabled={starting.busy} onclick={() => takeOver(side)}>
        {sideName(side)}, against {players[opposite(side)].name}
      </Button>
    {/each}
  </div>
</Dialog>
