<!-- Mounted once for the account, and shown by `contactQuestion`. -->
<script lang="ts">
  import { setContact } from '../ipc/generated/commands';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';
  import { contactQuestion } from './contact.svelte';

  const question = contactQuestion();
  let typed = $state('');

  function close(saved: boolean) {
    question.answer(saved);
    typed = '';
  }
</script>

{#if question.open}
  <Dialog title="Chess.com contact" onclose={() => close(false)}>
    <p>
      Chess.com wants to know whom to write to if downloads cause trouble. This goes with each
      request to Chess.com, and to nobody else.
    </p>
    <TaskForm
      action="Save"
      disabled={typed.trim() === ''}
      work={() => setContact(typed).then(() => close(true))}
    >
      <Field
        label="Your own Chess.com username or e-mail address"
        hint="You can change it in Settings."
      >
        <input name="contact" autocapitalize="none" spellcheck="false" bind:value={typed} />
      </Field>
    </TaskForm>
  </Dialog>
{/if}
