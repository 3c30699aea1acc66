<!-- Asks, on whichever screen, before a game in progress gives way to another. -->
<script lang="ts">
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import { replacing } from './replacing.svelte';

  const answer = (leave: boolean) => replacing.question?.answer(leave);

  $effect(() => () => answer(false));
</script>

{#if replacing.question}
  <Dialog title="Leave your game?" onclose={() => answer(false)}>
    <p>
      Your game against {replacing.question.opponent} is not over. It will go to the library, where you
      can continue it.
    </p>
    {#snippet actions()}
      <Button onclick={() => answer(false)}>Cancel</Button>
      <Button variant="primary" onclick={() => answer(true)}>Leave it</Button>
    {/snippet}
  </Dialog>
{/if}
