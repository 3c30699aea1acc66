<!-- A new account's first screen. -->
<script lang="ts">
  import type { Rating } from '../ipc/generated/Rating';
  import { setOwnRating } from '../ipc/generated/commands';
  import { claimAsMe } from '../people/claiming';
  import PlayerSearch from '../people/PlayerSearch.svelte';
  import RatingFields from '../people/RatingFields.svelte';
  import { HOME } from '../platform/address';
  import { navigate, navigateInstead } from '../platform/navigation.svelte';
  import OpenFileButton from '../sync/OpenFileButton.svelte';
  import { SAMPLE_PLAN } from '../today/sample';
  import TournamentGames from '../reference/TournamentGames.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Page from '../widgets/Page.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';

  let rating = $state<Rating>({ value: 1800, pool: { scale: 'fide', speed: null } });

  function showPlan() {
    navigateInstead(HOME);
    navigate('plan', SAMPLE_PLAN);
  }
</script>

<Page title="Who are you?">
  {#snippet actions()}<Button onclick={() => navigateInstead(HOME)}>Skip</Button>{/snippet}
  <Card>
    <p class="muted">
      Find yourself, and CopyChess will know your rating and which games are yours.
    </p>
    <PlayerSearch
      label="Find yourself"
      isFirst
      onchoose={async (me) => (await claimAsMe(me)) && showPlan()}
    />
  </Card>
  <Card title="Or give only your rating">
    <TaskForm action="Use this rating" work={() => setOwnRating(rating).then(showPlan)}>
      <RatingFields bind:rating hint="You can change it in Settings." />
    </TaskForm>
  </Card>
  <Card title="Do you use CopyChess on another device?">
    <p class="muted">Press “Send to my other device” there, and open that file here.</p>
    <div><OpenFileButton /></div>
  </Card>
  <TournamentGames />
</Page>
