<!-- Asks, on whichever screen, before a game in progress gives way to another. -->
<script lang="ts">
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import { leaveQuestion } from './replacing.svelte';

  const question = leaveQuestion();
</script>

{#if question.open}
  <Dialog title="Leave your game?" onclose={() => question.answer(false)}>
    <p>
      Your game against {question.open.subject} is not over. It will go to the library, where you can
      continue it.
    </p>
    {#snippet actions()}
      <Button onclick={() => question.answer(false)}>Cancel</Button>
      <Button variant="primary" onclick={() => question.answer(true)}>Leave it</Button>
    {/snippet}
  </Dialog>
{/if}
