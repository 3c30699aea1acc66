<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import Trash from '@lucide/svelte/icons/trash-2';
  import X from '@lucide/svelte/icons/x';
  import type { QueuedJob } from '../ipc/generated/QueuedJob';
  import { cancelJob, dismissJob, moveJob, retryJob } from '../ipc/generated/commands';
  import { href } from '../platform/address';
  import Badge from '../widgets/Badge.svelte';
  import Button from '../widgets/Button.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { describeJob, stopwatch, timeLeft } from './wording';

  interface Props {
    job: QueuedJob;
    /** Its place in the queue, from 0. */
    place?: number;
  }

  const { job, place = 0 }: Props = $props();
  const { id, rival, title: name, status } = $derived(job);
  const [text, fraction] = $derived(describeJob(status));
  const judge = stopwatch();
  const seconds = $derived(judge(status.state, fraction ?? 0, performance.now()));
</script>

<div class="stack" style:--gap="var(--space-2)" data-job={status.state}>
  <div class="line">
    <div class="grow">
      {#if rival !== null}<a href={href('rival', { id: rival })}>
          {name}
        </a>{:else}<strong>{name}</strong>{/if}
      {#if job.kind === 'improve'}<Badge tone="good">Ready to play</Badge>{/if}
      {#if status.state === 'failed' && status.error.kind !== 'cancelled'}<Badge tone="danger">
          Failed
        </Badge>{/if}
      <p class="muted figures">{text}{seconds === null ? '' : ` · ${timeLeft(seconds)}`}</p>
    </div>
    {#if status.state === 'failed'}
      <Button
        variant="quiet"
        icon={RotateCw}
        label="Retry {name}"
        onclick={() => retryJob(id).catch(toastError)}
      />
      <Button
        variant="quiet"
        icon={Trash}
        label="Remove {name} from the queue"
        onclick={() => dismissJob(id).catch(toastError)}
      />
    {:else}
      {#if place > 0}
        <Button
          variant="quiet"
          icon={ArrowUp}
          label="Move {name} up"
          onclick={() => moveJob(id, place - 1).catch(toastError)}
        />
      {/if}
      <Button
        variant="quiet"
        icon={X}
        label="Cancel {name}"
        onclick={() => cancelJob(id).catch(toastError)}
      />
    {/if}
  </div>
  {#if fraction !== undefined}<ProgressBar label="Progress of {name}" {fraction} />{/if}
</div>

<style>
  .line {
    display: flex;
    align-items: center;
  }
  a {
    color: inherit;
    font-weight: 550;
    text-decoration: none;
  }
  a:hover {
    text-decoration: underline;
  }
</style>
