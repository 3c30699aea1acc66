<script lang="ts">
  import { mergePicked } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import { showMerge } from './merging.svelte';
</script>

<Button onclick={() => showMerge(mergePicked())}>Open a file from it</Button>
