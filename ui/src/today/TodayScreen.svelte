<script lang="ts">
  import Settings from '@lucide/svelte/icons/settings';
  import { counted } from '../design/wording';
  import { currentGame, drillDay } from '../ipc/generated/commands';
  import { navigate } from '../platform/navigation.svelte';
  import ReferenceNews from '../reference/ReferenceNews.svelte';
  import OtherDeviceCard from '../sync/OtherDeviceCard.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import Page from '../widgets/Page.svelte';
  import NextGameCard from './NextGameCard.svelte';

  let changes = $state(0);
  const drills = new LiveQuery(() => (void changes, drillDay()));
  const game = new LiveQuery(currentGame);
</script>

<Page title="Today">
  {#snippet actions()}<Button
      variant="quiet"
      icon={Settings}
      label="Settings"
      onclick={() => navigate('settings')}
    />{/snippet}
  <NextGameCard onchange={() => changes++} />
  {#if game.value && !game.value.result}
    <Card title="An unfinished game">
      <div class="row">
        <p class="grow">You are playing {game.value.opponentName}.</p>
        <Button onclick={() => navigate('play')}>Go on</Button>
      </div>
    </Card>
  {/if}
  {#if drills.value?.next}
    <Card title="Drills">
      <div class="row">
        <p class="grow">{counted(drills.value.due + drills.value.new, 'drill')} due today.</p>
        <Button onclick={() => navigate('drill')}>Start drilling</Button>
      </div>
    </Card>
  {/if}
  <ReferenceNews />
  <OtherDeviceCard />
</Page>
