<!-- Whether a model has Maia and, if it should have but does not, why. -->
<script lang="ts">
  import type { ModelSummary } from '../ipc/generated/ModelSummary';
  import { knownRivals } from '../people/rivals.svelte';
  import Notice from '../widgets/Notice.svelte';

  const { model }: { model: ModelSummary } = $props();
</script>

{#if model.priorMissing}
  <Notice tone="warn">
    This model was trained with Maia {model.prior}, whose file is not on this device. It still
    plays, a little less like the player. Turn Maia on in Settings and retrain to bring it back.
  </Notice>
{:else if model.priorProblem}
  <Notice tone="warn">
    Maia could not be loaded: {model.priorProblem}. The model was trained without it and plays all
    the same. Retrain it later for a closer likeness.
  </Notice>
{:else if model.prior}
  <p class="muted">Trained with Maia {model.prior}: {knownRivals().list?.priorCredit}.</p>
{:else}
  <p class="muted">
    Trained without Maia. For a closer likeness, turn it on in Settings and retrain.
  </p>
{/if}
