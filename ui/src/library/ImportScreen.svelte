<script lang="ts">
  import type { FoundPerson } from '../ipc/generated/FoundPerson';
  import { currentImport } from '../jobs/importing.svelte';
  import PersonPicker from '../people/PersonPicker.svelte';
  import ThisIsMe from '../people/ThisIsMe.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Page from '../widgets/Page.svelte';
  import PgnImport from './PgnImport.svelte';

  let chosen = $state.raw<FoundPerson>();
</script>

<Page title="Import games" back>
  <Card>
    <PgnImport />
    {#if !currentImport().task.busy && currentImport().summary?.files.some((file) => file.games > 0)}
      <div class="row">
        <Button variant="primary" onclick={() => navigate('library')}>See the library</Button>
        <Button onclick={() => navigate('add-rival', { from: 'pgn' })}>
          Make a rival from these games
        </Button>
      </div>
    {/if}
  </Card>
  {#if !currentImport().task.busy && currentImport().summary?.namesPlayers}
    <Card title="Are these your games?">
      <p class="muted">
        Say which player you are, for your own report, your results and a copy of those who beat
        you.
      </p>
      <PersonPicker label="Players" onchoose={(found) => (chosen = found)} />
      <div><ThisIsMe {chosen} /></div>
    </Card>
  {/if}
</Page>
