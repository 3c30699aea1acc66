<!-- The plan for tomorrow, against the rival and with the colour in the address. -->
<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import Repeat from '@lucide/svelte/icons/repeat';
  import { sideIn } from '../analysis/address';
  import type { GamePlan } from '../ipc/generated/GamePlan';
  import { onPlanProgress, plan as makePlan } from '../ipc/generated/commands';
  import Pending from '../report/Pending.svelte';
  import { Making } from '../report/making.svelte';
  import { SIDES, capitalised } from '../report/wording';
  import { findRival } from '../rivals/rivals.svelte';
  import { href } from '../shell/address';
  import { navigate, route } from '../shell/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import PlanSheet from './PlanSheet.svelte';
  import RepertoireCard from './RepertoireCard.svelte';

  const [rival, side] = [Number(route.params.rival), sideIn(route.params)];
  let soFar = $state.raw<GamePlan>();
  let changes = $state(0);
  const making = new Making((job) => {
    void changes;
    const stopListening = onPlanProgress(
      (progress) => progress.job === job && (soFar = progress.plan),
    );
    return makePlan(job, rival, side).finally(stopListening);
  });
  const plan = $derived(making.value?.data ?? (making.error ? undefined : soFar));
  /** As Black, their first moves are lines even before there is an answer to any. */
  const hasRepertoire = $derived(
    plan?.lines.some(({ moves }) => side === 'white' || moves.length > 1),
  );
</script>

<Page title="Plan against {findRival(rival)?.name ?? 'your rival'}" back>
  <div class="row">
    <div class="colour">
      <Segmented
        label="Your colour"
        hideLabel
        options={SIDES.map((value) => ({ value, label: `I have ${capitalised(value)}` }))}
        bind:value={() => side, (other) => location.replace(href('plan', { rival, side: other }))}
      />
    </div>
    <Button
      variant="primary"
      icon={Repeat}
      disabled={!hasRepertoire}
      onclick={() => navigate('rehearsal', { rival, side })}
    >
      Rehearse
    </Button>
    <Button icon={BookOpen} onclick={() => navigate('analysis', { rival, side })}>
      Their openings
    </Button>
  </div>
  {#if plan && !hasRepertoire}
    <Notice>A plan follows your repertoire into their games, so add your lines first.</Notice>
    <RepertoireCard {side} onchange={() => changes++} />
  {/if}
  {#if !plan}
    <Card><Pending {making} label="Following your repertoire into their games…" /></Card>
  {:else if plan.lines.length > 0}
    <PlanSheet {plan} {rival} text={making.value?.text} fraction={making.fraction} />
  {/if}
</Page>

<style>
  .colour {
    flex: 1 1 260px;
  }
</style>
