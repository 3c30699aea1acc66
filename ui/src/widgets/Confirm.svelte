<script lang="ts">
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';

  interface Props {
    title: string;
    message: string;
    /** The confirming button's text: a verb, such as "Delete". */
    action: string;
    onconfirm: () => void;
    onclose: () => void;
  }

  const { title, message, action, onconfirm, onclose }: Props = $props();

  function confirm() {
    onconfirm();
    onclose();
  }
</script>

<Dialog {title} {onclose}>
  <p>{message}</p>
  {#snippet actions()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="danger" onclick={confirm}>{action}</Button>
  {/snippet}
</Dialog>
