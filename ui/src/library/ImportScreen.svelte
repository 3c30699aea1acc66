<script lang="ts">
  import { navigate } from '../shell/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Page from '../widgets/Page.svelte';
  import { importing } from './importing.svelte';
  import PgnImport from './PgnImport.svelte';
</script>

<Page title="Import games" back>
  <Card>
    <PgnImport />
    {#if !importing.task.busy && importing.summary?.files.some((file) => file.games > 0)}
      <div class="row">
        <Button variant="primary" onclick={() => navigate('library')}>See the library</Button>
        <Button onclick={() => navigate('add-rival', { from: 'pgn' })}>
          Make a rival from these games
        </Button>
      </div>
    {/if}
  </Card>
</Page>
