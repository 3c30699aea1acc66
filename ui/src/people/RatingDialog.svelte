<script lang="ts">
  import { untrack } from 'svelte';
  import type { Me } from '../ipc/generated/Me';
  import { setOwnRating } from '../ipc/generated/commands';
  import TaskForm from '../widgets/TaskForm.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import RatingFields from './RatingFields.svelte';

  const { me, onclose }: { me: Me; onclose: () => void } = $props();
  let rating = $state(untrack(() => $state.snapshot(me.rating)));

  const save = () => setOwnRating(rating).then(onclose);
</script>

<Dialog title="Your rating" {onclose}>
  <TaskForm action="Save" work={save}>
    <RatingFields
      bind:rating
      hint="Reviews and reports compare you with players of this strength."
    />
  </TaskForm>
  {#if me.ratingOrigin === 'set'}
    <Button variant="quiet" wide onclick={() => setOwnRating(null).then(onclose, toastError)}>
      Take it from my games
    </Button>
  {/if}
</Dialog>
