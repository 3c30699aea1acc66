<script lang="ts">
  import Undo from '@lucide/svelte/icons/undo-2';
  import { bin, bringBack, repertoireList, undoRepertoireChange } from '../ipc/generated/commands';
  import { SIDES } from '../report/wording';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import ColourCard from './ColourCard.svelte';

  let changes = $state(0);
  const list = new LiveQuery(() => (void changes, repertoireList()));
  const binned = new LiveQuery(() => (void changes, bin()));
  const deleted = $derived(
    binned.value?.filter(({ item }) => item.kind === 'line' || item.kind === 'chapter') ?? [],
  );
  const onchange = () => changes++;
</script>

<Page title="My repertoire">
  {#if list.error}
    <Notice tone="danger">{list.error}</Notice>
  {:else if list.value}
    {#if list.value.undo}
      <div>
        <Button icon={Undo} onclick={() => undoRepertoireChange().then(onchange, toastError)}>
          <span class="ellipsis undo">Undo {list.value.undo}</span>
        </Button>
      </div>
    {/if}
    {#each SIDES as side (side)}<ColourCard {side} list={list.value} {onchange} />{/each}
    {#if deleted.length > 0}
      <Card title="Deleted lately">
        {#each deleted as { item, title } (JSON.stringify(item))}
          <div class="row">
            <span class="grow">{title}</span>
            <Button
              label="Bring back {title}"
              onclick={() => bringBack(item).then(onchange, toastError)}
            >
              Bring back
            </Button>
          </div>
        {/each}
      </Card>
    {/if}
  {:else}
    <Loading />
  {/if}
</Page>

<style>
  .undo {
    max-width: 65vw;
  }
</style>
