<script lang="ts">
  import type { OpponentRecord } from '../ipc/generated/OpponentRecord';
  import type { Rival } from '../ipc/generated/Rival';
  import RecordLine from '../library/RecordLine.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { likenessLine } from './likeness';
  import PlayButton from './PlayButton.svelte';
  import { describeModel } from './wording';

  interface Props {
    rival: Rival;
    record: OpponentRecord | undefined;
  }

  const { rival, record }: Props = $props();
  const { id, name, model } = $derived(rival);
</script>

<Card>
  <div>
    <h2 class="ellipsis">{name}</h2>
    <p class="muted figures">{model ? describeModel(model) : 'Not trained yet'}</p>
  </div>
  <div class="grow">
    {#if model}
      <p>{likenessLine(model)}</p>
      <RecordLine {record} />
    {/if}
  </div>
  <div class="row">
    {#if model}
      <PlayButton {rival} />
      <Button label="Prepare for {name}" onclick={() => navigate('plan', { rival: id })}>
        Prepare
      </Button>
    {/if}
    <Button label="Dossier of {name}" onclick={() => navigate('rival', { id })}>Dossier</Button>
  </div>
</Card>
