<!-- Tells the end of a series, on whichever screen. -->
<script lang="ts">
  import { onSeriesChanged, series } from '../ipc/generated/commands';
  import { toast, toastError } from '../widgets/toasts.svelte';
  import { tally } from './wording';

  async function tell() {
    const ended = await series();
    if (ended) toast(`The series is over: ${ended.first} ${tally(ended.score)} ${ended.second}`);
  }

  $effect(() => onSeriesChanged(({ finished }) => finished && tell().catch(toastError)));
</script>
