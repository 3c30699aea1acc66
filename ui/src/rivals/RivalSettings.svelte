<!-- The settings that bear on downloading and training. -->
<script lang="ts">
  import type { PriorChoice } from '../ipc/generated/PriorChoice';
  import { setLichessToken, setModelLimit } from '../ipc/generated/commands';
  import { knownRivals } from '../people/rivals.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import { toast, toastError } from '../widgets/toasts.svelte';
  import SettingRow from '../widgets/SettingRow.svelte';
  import MaiaOffer from './MaiaOffer.svelte';

  const { list } = $derived(knownRivals());
  let offering = $state(false);
  let token = $state<string | null>(null);

  function describePrior(choice: PriorChoice): string {
    if (choice.kind === 'folder') return `Read from ${choice.path}`;
    if (choice.kind === 'undecided') return 'An optional network for a closer likeness.';
    return choice.kind === 'download'
      ? 'Downloaded as each rival needs it.'
      : 'Rivals are trained without it.';
  }

  function changeLimit(input: HTMLInputElement) {
    if (input.reportValidity())
      setModelLimit(input.valueAsNumber).then(() => toast('Limit saved'), toastError);
  }

  async function saveToken() {
    await setLichessToken(token ?? '');
    token = null;
  }
</script>

{#if list}
  {const { limit, prior, hasLichessToken } = $derived(list)}
  <Card title="Rivals">
    <SettingRow label="Most rivals" hint="Each one takes a few megabytes.">
      <input
        type="number"
        aria-label="Most rivals"
        min="1"
        max="500"
        required
        value={limit}
        onchange={(event) => changeLimit(event.currentTarget)}
      />
    </SettingRow>
    <SettingRow label="Maia" hint={describePrior(prior)}>
      <Button label="Change how Maia is used" onclick={() => (offering = true)}>Change</Button>
    </SettingRow>
    <SettingRow
      label="Lichess token"
      hint={hasLichessToken
        ? 'Saved on this device, and left out of backups.'
        : 'Optional: makes downloads faster.'}
    >
      {#if hasLichessToken}
        <Button onclick={() => setLichessToken('').catch(toastError)}>Remove</Button>
      {:else}
        <Button onclick={() => (token = '')}>Add token</Button>
      {/if}
    </SettingRow>
  </Card>
  {#if offering}<MaiaOffer onclose={() => (offering = false)} />{/if}
{/if}

{#if token !== null}
  <Dialog title="Lichess token" onclose={() => (token = null)}>
    <TaskForm action="Save" work={saveToken}>
      <Field
        label="Personal access token"
        hint="Make one at lichess.org/account/oauth/token. It needs no permissions."
      >
        <input type="password" autocomplete="off" required bind:value={token} />
      </Field>
    </TaskForm>
  </Dialog>
{/if}

<style>
  input[type='number'] {
    width: 88px;
  }
</style>
