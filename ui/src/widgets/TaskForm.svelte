<!-- A form whose submit button runs `work`, and which says why it failed. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Task } from '../ipc/task.svelte';
  import Button from './Button.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    /** The submit button's text. */
    action: string;
    work: () => Promise<unknown>;
    danger?: boolean;
    disabled?: boolean;
    children: Snippet;
  }

  const { action, work, danger = false, disabled = false, children }: Props = $props();
  const task = new Task();

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void task.run(work);
  }
</script>

<form class="stack" {onsubmit}>
  {@render children()}
  {#if task.error}<Notice tone="danger">{task.error.message}</Notice>{/if}
  <Button type="submit" variant={danger ? 'danger' : 'primary'} wide busy={task.busy} {disabled}>
    {action}
  </Button>
</form>
