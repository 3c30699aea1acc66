<!-- A new account's first screen. -->
<script lang="ts">
  import { HOME } from '../platform/address';
  import { navigateInstead } from '../platform/navigation.svelte';
  import TournamentGames from '../reference/TournamentGames.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Page from '../widgets/Page.svelte';
  import { claimAsMe } from '../people/claiming';
  import PlayerSearch from '../people/PlayerSearch.svelte';

  const goOn = () => navigateInstead(HOME);
</script>

<Page title="Who are you?">
  {#snippet actions()}<Button onclick={goOn}>Skip</Button>{/snippet}
  <Card>
    <p class="muted">
      Find yourself, and CopyChess will know your rating and which games are yours. You can also do
      this later, in Settings.
    </p>
    <PlayerSearch
      label="Find yourself"
      isFirst
      onchoose={async (me) => (await claimAsMe(me)) && goOn()}
    />
  </Card>
  <TournamentGames />
</Page>
