<script lang="ts">
  import { currentImport } from '../jobs/importing.svelte';
  import { claimAsMe } from '../people/claiming';
  import PlayerSearch from '../people/PlayerSearch.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Page from '../widgets/Page.svelte';
  import PgnImport from './PgnImport.svelte';
</script>

<Page title="Import games" back>
  <Card>
    <PgnImport />
    {#if !currentImport().task.busy && currentImport().summary?.files.some((file) => file.games > 0)}
      <div class="row">
        <Button variant="primary" onclick={() => navigate('library')}>See the library</Button>
        <Button onclick={() => navigate('add-rival')}>Make a rival from these games</Button>
      </div>
    {/if}
  </Card>
  {#if !currentImport().task.busy && currentImport().summary?.namesPlayers}
    <Card title="Are these your games?">
      <p class="muted">
        Say which player you are, for your own report, your results and a copy of those who beat
        you.
      </p>
      <PlayerSearch label="Press your name" inLibrary onchoose={claimAsMe} />
    </Card>
  {/if}
</Page>
