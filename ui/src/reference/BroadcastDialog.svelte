<!-- Which of Lichess's broadcasts to download, and how large that is. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { counted, megabytes } from '../design/wording';
  import type { BroadcastChoice } from '../ipc/generated/BroadcastChoice';
  import { broadcastOffer, downloadBroadcasts } from '../ipc/generated/commands';
  import { request } from '../jobs/request';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Switch from '../widgets/Switch.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';

  const { last, onclose }: { last: BroadcastChoice; onclose: () => void } = $props();

  const SPANS = {
    'The last 3 months': 3,
    'The last year': 12,
    'The last 3 years': 36,
    'All, since 2020': 1200,
  };
  const choice = $state(untrack(() => ({ ...last })));
  const offer = new LiveQuery(() => request((job) => broadcastOffer(job, { ...choice })));
</script>

<Dialog title="Download Lichess’s broadcasts" {onclose}>
  <TaskForm
    action="Download"
    disabled={offer.pending || !offer.value?.months}
    work={() => downloadBroadcasts(choice).then(onclose)}
  >
    <Field label="How far back">
      <select name="months" bind:value={choice.months}>
        {#each Object.entries(SPANS) as [name, value] (name)}<option {value}>{name}</option>{/each}
      </select>
    </Field>
    <Switch
      label="Only my rivals and me"
      hint="The download is as large, but only their games are kept. After you add a rival, you must download again to find theirs."
      bind:checked={choice.isForKnownPlayers}
    />
    {#if offer.pending}
      <p class="muted" role="status">Asking Lichess for the size…</p>
    {:else if offer.error}
      <Notice tone="danger">{offer.error}</Notice>
    {:else if offer.value?.months === 0}
      <Notice tone="good">You have all of these. A month is published once it is over.</Notice>
    {:else if offer.value}
      {const { months, bytes } = $derived(offer.value)}
      <p role="status">
        <strong>
          {counted(months, 'month')} to download{bytes === null ? '' : `: ${megabytes(bytes)}`}.
        </strong>
        {bytes === null ? 'Lichess does not give the size; a month is about 20 MB.' : ''}
        The newest comes first, and each can be used as it arrives.
      </p>
    {/if}
    <p class="muted">The games are from Lichess, under the licence CC BY-SA 4.0.</p>
  </TaskForm>
</Dialog>
