<script lang="ts">
  import { Task } from '../ipc/task.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import type { BoardSession } from './session.svelte';
  import NameInput from './NameInput.svelte';
  import type { FoundPlayer } from '../ipc/generated/FoundPlayer';

  const { session, onclose }: { session: BoardSession; onclose: () => void } = $props();
  const LABELS: Record<string, string> = {
    White: 'White',
    WhiteElo: 'White’s rating',
    Black: 'Black',
    BlackElo: 'Black’s rating',
    Event: 'Event',
    Site: 'Place',
    Date: 'Date',
    Round: 'Round',
    TimeControl: 'Time control',
  };
  const RESULTS = [
    { value: '1-0', label: '1–0' },
    { value: '1/2-1/2', label: '½–½' },
    { value: '0-1', label: '0–1' },
    { value: '*', label: 'No result' },
  ];
  // svelte-ignore state_referenced_locally (the form begins with the tags as they were)
  const board = session;
  const names = [
    ...new Set([...Object.keys(LABELS), 'Result', ...board.sheet.tags.map(([name]) => name)]),
  ];
  const others = names.filter((name) => !(name in LABELS) && name !== 'Result');
  const values = $state(Object.fromEntries(names.map((name) => [name, board.tag(name)])));
  const added = $state({ name: '', value: '' });
  const saving = new Task();

  /** Another name must not keep the last one's FIDE id. */
  function describe(colour: string, player?: FoundPlayer) {
    const isAsItWas = values[colour] === board.tag(colour);
    values[`${colour}FideId`] = isAsItWas
      ? board.tag(`${colour}FideId`)
      : String(player?.alias.fideId ?? '');
    if (player?.rating?.pool.scale === 'fide')
      values[`${colour}Elo`] ||= String(player.rating.value);
  }

  function swap() {
    for (const tag of ['', 'Elo', 'FideId', 'Title'])
      [values[`White${tag}`], values[`Black${tag}`]] = [
        values[`Black${tag}`] ?? '',
        values[`White${tag}`] ?? '',
      ];
  }

  function save(event: SubmitEvent) {
    event.preventDefault();
    const tags = Object.entries({ ...values, ...(added.value && { [added.name]: added.value }) });
    void saving.run(() => board.change({ kind: 'tags', tags }).then(onclose));
  }
</script>

{#snippet field(name: string)}
  <Field label={LABELS[name] ?? name}>
    {#if name === 'White' || name === 'Black'}
      <NameInput {name} bind:value={values[name]} onfound={(player) => describe(name, player)} />
    {:else}
      <input
        {name}
        autocomplete="off"
        inputmode={name.endsWith('Elo') ? 'numeric' : 'text'}
        bind:value={values[name]}
      />
    {/if}
  </Field>
{/snippet}

<Dialog title="Tags" {onclose}>
  <form id="tags" class="stack" onsubmit={save}>
    <div class="pairs">
      {#each Object.keys(LABELS) as name (name)}{@render field(name)}{/each}
      <Button onclick={swap}>Swap colours</Button>
    </div>
    <Segmented
      label="Result"
      options={RESULTS}
      bind:value={() => values.Result || '*', (result) => (values.Result = result)}
    />
    <details>
      <summary>Other tags</summary>
      <div class="pairs">
        {#each others as name (name)}{@render field(name)}{/each}
      </div>
      <div class="pairs">
        <Field label="A new tag"><input bind:value={added.name} /></Field>
        <Field label="Its value"><input bind:value={added.value} /></Field>
      </div>
    </details>
    {#if saving.error}<Notice tone="danger">{saving.error.message}</Notice>{/if}
  </form>
  {#snippet actions()}
    <Button type="submit" form="tags" variant="primary" busy={saving.busy}>Save tags</Button>
  {/snippet}
</Dialog>

<style>
  .pairs {
    display: grid;
    grid-template-columns: 3fr 2fr;
    align-items: end;
    gap: var(--space-2);
  }
</style>
