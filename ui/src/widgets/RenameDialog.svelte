<script lang="ts">
  import Dialog from './Dialog.svelte';
  import Field from './Field.svelte';
  import TaskForm from './TaskForm.svelte';

  interface Props {
    title: string;
    name: string;
    rename: (name: string) => Promise<unknown>;
    action?: string;
    onclose: () => void;
  }

  const { title, name, rename, action = 'Rename', onclose }: Props = $props();
  let typed = $derived(name);
</script>

<Dialog {title} {onclose}>
  <TaskForm {action} work={() => rename(typed).then(onclose)}>
    <Field label="Name"><input name="name" maxlength="60" required bind:value={typed} /></Field>
  </TaskForm>
</Dialog>
