<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { counted } from '../design/wording';
  import type { BinEntry } from '../ipc/generated/BinEntry';
  import { bin, bringBack, eraseFromBin } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { followLibrary } from '../ipc/following.svelte';

  const KINDS = { games: 'Library', rival: 'Rivals', line: 'Repertoire', chapter: 'Repertoire' };
  const entries = new LiveQuery(() => (followLibrary(), bin()));
  let erasing = $state.raw<BinEntry>();
</script>

<Page title="Bin" subtitle="What you delete waits here for 30 days" places>
  {#if entries.error}
    <Notice tone="danger">{entries.error}</Notice>
  {:else if !entries.value}
    <Loading />
  {:else}
    {#each entries.value as entry (JSON.stringify(entry.item))}
      {const { item, title, daysLeft } = $derived(entry)}
      <Card>
        <div class="row">
          <div class="grow">
            <strong>{title}</strong>
            <p class="muted">{KINDS[item.kind]} · {counted(daysLeft, 'day')} left</p>
          </div>
          <Button label="Bring back {title}" onclick={() => bringBack(item).catch(toastError)}>
            Bring back
          </Button>
          <Button
            variant="quiet"
            icon={Trash}
            label="Erase {title}"
            onclick={() => (erasing = entry)}
          />
        </div>
      </Card>
    {:else}
      <EmptyState
        icon={Trash}
        title="The bin is empty"
        message="Games, rivals and repertoire lines that you delete can be brought back from here."
      />
    {/each}
  {/if}
</Page>

{#if erasing}
  {const { item, title } = $derived(erasing)}
  <Confirm
    title="Erase for good?"
    message="{title}: this cannot be undone. The space goes back to your disk."
    action="Erase"
    onconfirm={() => eraseFromBin(item).catch(toastError)}
    onclose={() => (erasing = undefined)}
  />
{/if}
