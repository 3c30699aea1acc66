<!-- What shows while nobody is signed in: choose an account, or make one. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Lock from '@lucide/svelte/icons/lock';
  import Plus from '@lucide/svelte/icons/plus';
  import logo from '../../../icons/icon.svg';
  import { createAccount, roster, signIn } from '../ipc/generated/commands';
  import type { AccountSummary } from '../ipc/generated/AccountSummary';
  import { Task } from '../ipc/task.svelte';
  import { navigateInstead } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';
  import CurrentPassword from './CurrentPassword.svelte';
  import NewPassword from './NewPassword.svelte';
  import RestoreButton from './RestoreButton.svelte';
  import { applyRoster, session } from './session.svelte';

  let adding = $state(false);
  let name = $state(session.accounts.length === 0 ? 'Player' : '');
  let password = $state('');
  let unlocking = $state<AccountSummary | null>(null);
  const task = new Task();

  // An account that is found damaged is rescued under a new id, even if it then stays locked.
  async function enter(id: string) {
    try {
      await applyRoster(signIn(id, password));
    } catch (thrown) {
      await applyRoster(roster());
      if (!session.accounts.some((account) => account.id === id)) unlocking = null;
      throw thrown;
    }
  }

  const create = () =>
    applyRoster(createAccount(name, password).then((made) => (navigateInstead('who'), made)));

  function choose(account: AccountSummary) {
    password = '';
    if (account.hasPassword) unlocking = account;
    else void task.run(() => enter(account.id));
  }

  function offerName(input: HTMLInputElement) {
    input.focus();
    input.select();
  }

  function add() {
    password = '';
    adding = true;
  }
</script>

<div class="stack" style:--gap="var(--space-4)">
  <header class="stack">
    <img src={logo} alt="" width="64" height="64" />
    <h1>CopyChess</h1>
    <p class="muted">Train a copy of any rival from their games, then play it.</p>
  </header>

  {#if adding || session.accounts.length === 0}
    <Card title="Make your account">
      <TaskForm action="Start playing" work={create}>
        <Field label="Your name" hint="Your account stays on this device.">
          <input name="name" maxlength="60" required bind:value={name} {@attach offerName} />
        </Field>
        <details>
          <summary>Add a password</summary>
          <div class="stack">
            <NewPassword
              label="Password"
              hint="Keeps others out of your account in this app."
              bind:value={password}
            />
          </div>
        </details>
      </TaskForm>
    </Card>
    {#if adding}<Button variant="quiet" onclick={() => (adding = false)}>
        Back to the accounts
      </Button>{/if}
  {:else}
    <Card title="Who is playing?">
      <ul class="plain-list">
        {#each session.accounts as account (account.id)}
          {const Glyph = $derived(account.hasPassword ? Lock : ChevronRight)}
          <li>
            <button class="account" disabled={task.busy} onclick={() => choose(account)}>
              <span class="initial" aria-hidden="true" data-letter={[...account.name][0]}></span>
              <span class="grow ellipsis">{account.name}</span>
              <Glyph size={18} aria-hidden="true" />
            </button>
          </li>
        {/each}
      </ul>
      <Button icon={Plus} onclick={add}>New account</Button>
    </Card>
  {/if}
  <RestoreButton text="Restore a backup" variant="quiet" />
  {#if task.error}<Notice tone="danger">{task.error.message}</Notice>{/if}
</div>

{#if unlocking}
  {const { id, name } = $derived(unlocking)}
  <Dialog title={name} onclose={() => (unlocking = null)}>
    <TaskForm action="Sign in" work={() => enter(id)}>
      <CurrentPassword bind:value={password} />
    </TaskForm>
  </Dialog>
{/if}

<style>
  header {
    --gap: var(--space-2);
    align-items: center;
    text-align: center;
  }
  .stack > :global(section),
  details .stack {
    --gap: var(--space-3);
  }
  .account {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    width: 100%;
    padding: var(--space-2);
    border-radius: var(--radius);
    font-weight: 550;
    text-align: left;
  }
  .account:hover {
    background: var(--surface-2);
  }
  .initial::before {
    content: attr(data-letter);
  }
  .initial {
    display: grid;
    place-items: center;
    width: 36px;
    height: 36px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
    text-transform: uppercase;
  }
</style>
