<!-- The positions saved for sparring, with the owner's score in each. -->
<script lang="ts">
  import Swords from '@lucide/svelte/icons/swords';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { startGame } from '../game/start';
  import type { RivalId } from '../ipc/generated/RivalId';
  import { forgetPosition, savedPositions } from '../ipc/generated/commands';
  import { describe } from '../opponents/ids';
  import { LineupQuery } from '../opponents/lineup.svelte';
  import { capitalised, results } from '../report/wording';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import { toastError } from '../widgets/toasts.svelte';

  /** With `rival`, only those against them. `changes` has the list fetched again. */
  let { rival, changes = 0 }: { rival?: RivalId; changes?: number } = $props();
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
    {#each saved as { id, name, line, side, opponent, score } (id)}
      <div class="position">
        <div class="grow">
          <strong>{name}</strong>
          <p class="muted figures">
            As {capitalised(side)} against {(lineup.value &&
              describe(opponent, lineup.value)?.name) ??
              'a stand-in'}: {results(score)}
          </p>
        </div>
        <Button
          icon={Swords}
          label="Spar from {name}"
          onclick={() => startGame({ opponent, side, ...line })}
        />
        <Button
          variant="quiet"
          icon={Trash}
          label="Forget {name}"
          onclick={() => forgetPosition(id).then(() => changes++, toastError)}
        />
      </div>
    {/each}
  </Card>
{/if}

<style>
  .position {
    display: flex;
    align-items: center;
  }
</style>
