<script lang="ts">
  import type { MoveLine } from '../ipc/generated/MoveLine';
  import { replay } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';

  const { onchoose, onclose }: { onchoose: (line: MoveLine) => void; onclose: () => void } =
    $props();
  const reading = new Task();
  let text = $state('');

  const read = () => reading.run(async () => onchoose((await replay(text)).line));
</script>

<Dialog title="Start from moves" {onclose}>
  <Field label="Moves, a PGN or a FEN" error={reading.error?.message}>
    <textarea
      name="moves"
      rows="5"
      placeholder="1. e4 c5 2. Nf3 d6"
      spellcheck="false"
      bind:value={text}></textarea>
  </Field>
  {#snippet actions()}
    <Button variant="primary" disabled={!text.trim()} busy={reading.busy} onclick={read}>
      Use these
    </Button>
  {/snippet}
</Dialog>
