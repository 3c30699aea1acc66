<script lang="ts">
  import type { Matchup } from '../ipc/generated/Matchup';
  import { series, startSeries } from '../ipc/generated/commands';
  import TaskForm from '../widgets/TaskForm.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';

  const { matchup, onclose }: { matchup: Matchup; onclose: () => void } = $props();
  const last = new LiveQuery(series);
  let length = $state(10);
  let seed = $state<number | null>(null);

  const start = () => startSeries({ ...matchup, seed }, length).then(onclose);
</script>

<Dialog title="Run a series" {onclose}>
  <TaskForm action="Start the series" work={start}>
    <Field label="Games" hint="Colours alternate. You can do other things meanwhile.">
      <input type="number" name="games" min="1" max="1000" required bind:value={length} />
    </Field>
    <Field label="Seed" hint="Optional. The same seed gives the same games.">
      <input type="number" name="seed" min="0" max={2 ** 32 - 1} bind:value={seed} />
    </Field>
    {#if last.value}
      <Notice tone="warn">
        This replaces the series of {last.value.first} against {last.value.second}. Save its PGN
        first to keep those games.
      </Notice>
    {/if}
  </TaskForm>
</Dialog>
