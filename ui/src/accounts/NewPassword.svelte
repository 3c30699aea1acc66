<!-- A new password, typed twice. The form cannot be sent while the two differ. -->
<script lang="ts">
  import Field from '../widgets/Field.svelte';

  interface Props {
    label: string;
    hint: string;
    value: string;
  }

  let { label, hint, value = $bindable() }: Props = $props();
  let repeated = $state('');
</script>

<Field {label} {hint}>
  <input type="password" name="new-password" autocomplete="new-password" bind:value />
</Field>
{#if value}
  <Field label="Repeat the password" hint="A forgotten password cannot be reset.">
    <input
      type="password"
      name="repeated-password"
      autocomplete="new-password"
      bind:value={repeated}
      {@attach (input) =>
        input.setCustomValidity(repeated === value ? '' : 'The passwords differ.')}
    />
  </Field>
{/if}
