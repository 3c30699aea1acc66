<script lang="ts">
  import GameViewer from '../play/GameViewer.svelte';
  import { route } from '../shell/navigation.svelte';
  import Page from '../widgets/Page.svelte';

  const index = Number(route.params.index);
</script>

<Page title="Game {index + 1} of the series" back wide>
  <GameViewer game={{ kind: 'series', index }} />
</Page>
