<script lang="ts">
  import { settings } from '../settings/settings.svelte';
  import Field from '../widgets/Field.svelte';
  import Segmented from '../widgets/Segmented.svelte';
</script>

<Field label="What you see">
  <select name="stage" bind:value={settings.blindfoldStage}>
    <option value="discs">Plain discs for pieces</option>
    <option value="rivalHidden">Only your own pieces</option>
    <option value="mineHidden">Only the opponent's pieces</option>
    <option value="emptyBoard">An empty board</option>
    <option value="noBoard">No board at all</option>
  </select>
</Field>
<Segmented
  label="Move list"
  bind:value={settings.blindfoldMoveList}
  options={[
    { value: 'whole', label: 'Whole' },
    { value: 'last', label: 'Last move' },
    { value: 'hidden', label: 'Hidden' },
  ]}
/>
<Segmented
  label="Check my picture of the board"
  bind:value={settings.checkEvery}
  options={[
    { value: 0, label: 'Never' },
    { value: 10, label: 'Every 10 moves' },
    { value: 5, label: 'Every 5' },
  ]}
/>
