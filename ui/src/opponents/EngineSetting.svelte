<!-- The UCI engine that can be played beside the built-in one and Stockfish. -->
<script lang="ts">
  import { forgetEngine, opponentCatalogue, pickEngine } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import SettingRow from '../widgets/SettingRow.svelte';
  import Button from '../widgets/Button.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';

  let changes = $state(0);
  const task = new Task();
  const catalogue = new LiveQuery(() => {
    void changes;
    return opponentCatalogue();
  });
  const chosen = $derived(catalogue.value?.chosenEngine);
  const change = (intent: () => Promise<unknown>) => task.run(() => intent().then(() => changes++));
</script>

<SettingRow
  label="UCI engine"
  hint={chosen
    ? `${chosen.name}, at ${chosen.path}`
    : 'Another engine to play or watch. Stockfish is found by itself.'}
>
  {#if chosen}
    <Button label="Remove the engine" onclick={() => change(forgetEngine)}>Remove</Button>
  {:else}
    <Button label="Choose an engine" busy={task.busy} onclick={() => change(pickEngine)}>
      Choose
    </Button>
  {/if}
</SettingRow>
{#if task.error}<Notice tone="danger">{task.error.message}</Notice>{/if}
