<!-- Asks whether to use Maia. -->
<script lang="ts">
  import { pickPriorFolder, wantPrior } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import { knownRivals } from '../people/rivals.svelte';
  import { isPhone } from '../platform/device';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Notice from '../widgets/Notice.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const task = new Task();
  const want = (wanted: boolean) => task.run(() => wantPrior(wanted).then(onclose));
  const pickFolder = () => task.run(async () => (await pickPriorFolder()) && onclose());
</script>

<Dialog title="A closer likeness with Maia?" {onclose}>
  <p>
    Maia is a public network that has learned how people move. With it, a rival finds the real
    player's move more often, and takes longer to train. CopyChess downloads only the file for each
    rival's rating, 1.3 MB, from its authors' page on GitHub.
  </p>
  <p class="muted">{knownRivals().list?.priorCredit}</p>
  <p class="muted">Everything works without it.</p>
  {#if task.error}<Notice tone="danger">{task.error.message}</Notice>{/if}
  <Button variant="primary" wide disabled={task.busy} onclick={() => want(true)}>
    Download Maia
  </Button>
  <Button wide disabled={task.busy} onclick={() => want(false)}>Train without it</Button>
  {#if !isPhone}
    <Button variant="quiet" wide disabled={task.busy} onclick={pickFolder}>
      I have the files: choose a folder
    </Button>
  {/if}
</Dialog>
