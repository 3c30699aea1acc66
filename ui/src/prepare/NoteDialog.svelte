<script lang="ts">
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import { deleteLineNote, saveLineNote } from '../ipc/generated/commands';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';

  interface Props {
    person: OpponentId;
    side: PlayerSide;
    note: { moves: string[]; line: string; text: string };
    onclose: () => void;
  }
  const { person, side, note, onclose }: Props = $props();

  let text = $derived(note.text);
  const save = () =>
    (text.trim()
      ? saveLineNote(person, side, note.moves, text)
      : deleteLineNote(person, side, note.moves)
    ).then(onclose);
</script>

<Dialog title="My note" {onclose}>
  <TaskForm action="Save the note" work={save}>
    <Field label={note.line} hint="An empty note is removed.">
      <textarea name="note" rows="4" maxlength="10000" bind:value={text}></textarea>
    </Field>
  </TaskForm>
</Dialog>
