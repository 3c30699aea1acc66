<!-- The next game: against whom, with which colour, and where. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { NextGame } from '../ipc/generated/NextGame';
  import { setNextGame } from '../ipc/generated/commands';
  import { knownRivals } from '../people/rivals.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';

  const { first, onclose }: { first: Partial<NextGame>; onclose: () => void } = $props();

  const rivals = $derived(knownRivals().list?.rivals.filter(({ own }) => !own) ?? []);
  const next: NextGame = $state(
    untrack(() => ({
      side: 'white',
      event: '',
      round: '',
      ...first,
      rival: first.rival ?? rivals[0]?.id ?? 0,
      game: null,
    })),
  );
</script>

<Dialog title="Your next game" {onclose}>
  <TaskForm action="Save" work={() => setNextGame(next).then(onclose)}>
    <div class="row opponent">
      <div class="grow">
        <Field label="Opponent">
          <select name="rival" bind:value={next.rival}>
            {#each rivals as { id, name } (id)}<option value={id}>{name}</option>{/each}
          </select>
        </Field>
      </div>
      <Button onclick={() => navigate('add-rival', { next: 1 })}>Someone new</Button>
    </div>
    <Segmented
      label="Your colour"
      options={[
        { value: 'white', label: 'White' },
        { value: 'black', label: 'Black' },
      ]}
      bind:value={next.side}
    />
    <div class="event">
      <Field label="Event"><input name="event" maxlength="100" bind:value={next.event} /></Field>
      <Field label="Round"><input name="round" maxlength="10" bind:value={next.round} /></Field>
    </div>
  </TaskForm>
</Dialog>

<style>
  .opponent {
    align-items: end;
  }

  .event {
    display: grid;
    grid-template-columns: 1fr 5em;
    gap: var(--space-3);
  }
</style>
