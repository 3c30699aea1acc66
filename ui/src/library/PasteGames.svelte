<script lang="ts">
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';

  interface Props {
    label: string;
    action: string;
    text: string;
    onread: (text: string) => unknown;
    onclose: () => void;
  }

  let { label, action, text = $bindable(), onread, onclose }: Props = $props();

  function read() {
    onread(text);
    onclose();
  }
</script>

<Dialog title="Paste PGN" {onclose}>
  <Field {label}>
    <textarea name="pgn" rows="10" spellcheck="false" bind:value={text}></textarea>
  </Field>
  {#snippet actions()}
    <Button variant="primary" disabled={!text.trim()} onclick={read}>{action}</Button>
  {/snippet}
</Dialog>

<style>
  textarea {
    font-family: var(--font-mono);
  }
</style>
