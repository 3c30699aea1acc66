<script lang="ts">
  import { parseTimeControl } from '../game/time';
  import Field from '../widgets/Field.svelte';

  /** As in "300+3", or empty for no clock. */
  let { control = $bindable() }: { control: string } = $props();

  const SECONDS = [15, 30, 60, 120, 180, 300, 600, 900, 1500, 1800, 2700, 3600, 5400];
  const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 30, 60];
  const clock = $derived(parseTimeControl(control));
  const initial = $derived(clock?.initialSeconds ?? 0);
  const increment = $derived(clock?.incrementSeconds ?? 0);

  function set(initial: number, increment: number) {
    control = initial ? `${initial}+${increment}` : '';
  }
</script>

<div>
  <Field label="Clock">
    <select name="clock" bind:value={() => initial, (seconds) => set(seconds, increment)}>
      <option value={0}>Untimed</option>
      {#each SECONDS as seconds (seconds)}
        <option value={seconds}>{seconds < 60 ? `${seconds} s` : `${seconds / 60} min`}</option>
      {/each}
    </select>
  </Field>
  {#if clock}
    <Field label="Increment">
      <select name="increment" bind:value={() => increment, (seconds) => set(initial, seconds)}>
        {#each INCREMENTS as seconds (seconds)}
          <option value={seconds}>{seconds ? `${seconds} s a move` : 'None'}</option>
        {/each}
      </select>
    </Field>
  {/if}
</div>

<style>
  div {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: var(--space-2);
  }
</style>
