<script lang="ts">
  import { seriesGame } from '../ipc/watch';
  import GameViewer from '../play/GameViewer.svelte';
  import { route } from '../shell/navigation.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { messageOf } from '../widgets/toasts.svelte';

  const index = Number(route.params.index);
</script>

<Page title="Game {index + 1} of the series" back wide>
  {#await seriesGame(index)}
    <Loading />
  {:then pgn}
    <GameViewer {pgn} />
  {:catch error}
    <Notice tone="danger">{messageOf(error)}</Notice>
  {/await}
</Page>
