<!-- The parts of a position that the board does not show. -->
<script lang="ts">
  import type { Inspection } from '../ipc/generated/Inspection';
  import Field from '../widgets/Field.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import { withField } from './placement';

  const { inspection, onedit }: { inspection: Inspection; onedit: (fen: string) => void } =
    $props();
  const [TURN, CASTLING, EN_PASSANT] = [1, 2, 3];
  const RIGHTS = { K: 'White O-O', Q: 'White O-O-O', k: 'Black O-O', q: 'Black O-O-O' };

  const field = (index: number) => inspection.fen.split(' ')[index] ?? '-';
  const set = (index: number, value: string) => onedit(withField(inspection.fen, index, value));

  function toggleRight(letter: string) {
    const kept = Object.keys(RIGHTS).filter(
      (right) => field(CASTLING).includes(right) !== (right === letter),
    );
    set(CASTLING, kept.join(''));
  }
</script>

<Segmented
  label="Side to move"
  bind:value={() => field(TURN), (turn) => set(TURN, turn)}
  options={[
    { value: 'w', label: 'White' },
    { value: 'b', label: 'Black' },
  ]}
/>
<fieldset>
  <legend class="label">Castling</legend>
  <div>
    {#each Object.entries(RIGHTS) as [letter, name] (letter)}
      {const possible = $derived(inspection.possibleCastling.includes(letter))}
      <label class={['row', { muted: !possible }]}>
        <input
          type="checkbox"
          disabled={!possible}
          checked={field(CASTLING).includes(letter)}
          onchange={() => toggleRight(letter)}
        />
        {name}
      </label>
    {/each}
  </div>
</fieldset>
<Field label="En passant">
  <select
    name="en-passant"
    disabled={inspection.possibleEnPassant.length === 0}
    bind:value={() => field(EN_PASSANT), (square) => set(EN_PASSANT, square)}
  >
    <option value="-">{inspection.possibleEnPassant.length ? 'None' : 'Not possible here'}</option>
    {#each inspection.possibleEnPassant as square (square)}<option value={square}>
        {square}
      </option>{/each}
  </select>
</Field>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(120px, 40%), 1fr));
  }
  label {
    min-height: var(--target);
    font-size: var(--text-sm);
  }
</style>
