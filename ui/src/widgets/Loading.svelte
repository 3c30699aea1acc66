<script lang="ts">
  import Spinner from './Spinner.svelte';

  const { label = 'Loading…' }: { label?: string } = $props();
</script>

<p class="row muted" role="status"><Spinner />{label}</p>

<style>
  p {
    justify-content: center;
    padding: var(--space-5);
  }
</style>
