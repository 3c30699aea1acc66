<script lang="ts">
  import Field from '../widgets/Field.svelte';

  let { label = 'Password', value = $bindable() }: { label?: string; value: string } = $props();
</script>

<Field {label}>
  <input type="password" name="password" autocomplete="current-password" required bind:value />
</Field>
