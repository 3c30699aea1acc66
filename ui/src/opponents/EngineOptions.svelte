<script lang="ts">
  import type { OpponentCatalogue } from '../ipc/generated/OpponentCatalogue';
  import { href } from '../platform/address';
  import { isPhone } from '../platform/device';
  import Field from '../widgets/Field.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import Switch from '../widgets/Switch.svelte';
  import { STYLES, enginePrograms, type EngineId } from './ids';

  interface Props {
    catalogue: OpponentCatalogue;
    engine: EngineId;
    onchange: (engine: EngineId) => void;
  }

  const { catalogue, engine, onchange }: Props = $props();
  const programs = $derived(enginePrograms(catalogue));
  const change = (part: Partial<EngineId>) => onchange({ ...engine, ...part });
</script>

{#if programs.length > 1}
  <Field label="Program">
    <select name="program" bind:value={() => engine.program, (program) => change({ program })}>
      {#each programs as { value, label } (value)}<option {value}>{label}</option>{/each}
    </select>
  </Field>
{/if}
<label>
  <span class="row">
    <span class="label grow">Level {engine.level} of {catalogue.engineRatings.length}</span>
    {#if engine.program === 'builtIn'}
      <span class="muted figures">rated {catalogue.engineRatings[engine.level - 1]}</span>
    {/if}
  </span>
  <input
    type="range"
    name="level"
    min="1"
    max={catalogue.engineRatings.length}
    bind:value={() => engine.level, (level) => change({ level })}
  />
</label>
<Segmented
  label="Style"
  options={STYLES}
  bind:value={() => engine.style, (style) => change({ style })}
/>
<Switch
  label="Human mode"
  hint="Varies among its best moves, with a taste for natural ones."
  bind:checked={() => engine.human, (human) => change({ human })}
/>
{#if !isPhone && !catalogue.chosenEngine}
  <p class="muted">
    To play another UCI engine, choose it in <a href={href('settings')}>Settings</a>.
  </p>
{/if}

<style>
  input {
    display: block;
  }
</style>
