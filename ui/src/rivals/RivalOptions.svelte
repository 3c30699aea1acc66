<!-- The choices that few need, folded away. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import FilterFields from '../library/FilterFields.svelte';
  import Field from '../widgets/Field.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import Switch from '../widgets/Switch.svelte';
  import type { RivalChoices } from './choices.svelte';

  /** A rival that `exists` has its recipe already. */
  let { choices = $bindable(), exists }: { choices: RivalChoices; exists: boolean } = $props();

  const AMOUNTS = [100, 200, 500, 1000, 2000, 5000, 10000];
</script>

<details>
  <summary>{exists ? 'Options' : 'Options: nemesis and filters'}</summary>
  <div class="stack">
    {#if !exists}
      <Segmented
        label="Learn from"
        bind:value={choices.isNemesis}
        options={[
          { value: false, label: 'This player' },
          { value: true, label: 'Their nemesis' },
        ]}
      />
      {#if choices.isNemesis}
        <p class="muted">
          One opponent made of all those who beat them, from the games that they won.
        </p>
        <Switch
          label="Deepen it"
          hint="Also learn from other games of the five most frequent winners."
          bind:checked={choices.isDeep}
        />
      {/if}
      <FilterFields bind:filter={choices.filter} />
    {/if}
    <Field label="From an online account, download">
      <select name="games" bind:value={choices.maxGames}>
        {#each AMOUNTS as amount (amount)}<option value={amount}>
            The newest {counted(amount, 'game')}
          </option>{/each}
      </select>
    </Field>
  </div>
</details>
