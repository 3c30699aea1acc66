<script lang="ts">
  import type { ModelSummary } from '../ipc/generated/ModelSummary';
  import type { OpponentRecord } from '../ipc/generated/OpponentRecord';
  import type { Rival } from '../ipc/generated/Rival';
  import RecordLine from '../library/RecordLine.svelte';
  import { navigate } from '../shell/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { likenessLine } from './likeness';
  import PlayButton from './PlayButton.svelte';
  import { describeModel } from './wording';

  interface Props {
    rival: Rival;
    model: ModelSummary;
    record: OpponentRecord | undefined;
  }

  const { rival, model, record }: Props = $props();
  const { id, name } = $derived(rival);
</script>

<Card>
  <div>
    <h2 class="ellipsis">{name}</h2>
    <p class="muted figures">{describeModel(model)}</p>
  </div>
  <div class="grow">
    <p>{likenessLine(model.likeness)}</p>
    <RecordLine {record} />
  </div>
  <div class="row">
    <PlayButton {rival} />
    <Button label="Prepare for {name}" onclick={() => navigate('plan', { rival: id })}>
      Prepare
    </Button>
    <Button label="Details of {name}" onclick={() => navigate('rival', { id })}>Details</Button>
  </div>
</Card>
