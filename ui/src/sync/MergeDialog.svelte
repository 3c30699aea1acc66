<!-- Says what a file from another device has changed, or asks whether it is the owner's. -->
<script lang="ts">
  import { session } from '../accounts/session.svelte';
  import { answerMerge } from '../ipc/generated/commands';
  import { HOME } from '../platform/address';
  import { navigateInstead, route } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { merging, showMerge } from './merging.svelte';

  const outcome = $derived(merging().outcome);

  function close() {
    if (outcome?.kind === 'otherAccount') answerMerge(false).catch(toastError);
    // The file has said who they are.
    if (outcome?.kind === 'merged' && route.screen === 'who') navigateInstead(HOME);
    merging().outcome = null;
  }
</script>

{#if outcome?.kind === 'otherAccount'}
  <Dialog title="Is this file yours?" onclose={close}>
    <p>
      It comes from an account called “{outcome.name}”, which this one has not met before. Merging
      adds all its games, rivals and repertoires to your account “{session.signedIn?.name}”, and
      cannot be undone.
    </p>
    <p class="muted">After that, its files are merged without this question.</p>
    {#snippet actions()}
      <Button onclick={close}>Cancel</Button>
      <Button variant="primary" onclick={() => showMerge(answerMerge(true))}>
        It is mine: merge it
      </Button>
    {/snippet}
  </Dialog>
{:else if outcome}
  <Dialog title={outcome.kind === 'merged' ? 'Merged' : 'Nothing was merged'} onclose={close}>
    {#each outcome.kind === 'merged' ? outcome.changes : [outcome.message] as sentence (sentence)}
      <p>{sentence}</p>
    {:else}
      <p>This device already has everything in that file.</p>
    {/each}
    {#snippet actions()}<Button variant="primary" onclick={close}>Done</Button>{/snippet}
  </Dialog>
{/if}
