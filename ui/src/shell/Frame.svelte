<!-- The navigation bar and the current screen. -->
<script lang="ts">
  import { HOME, href } from '../platform/address';
  import { route } from '../platform/navigation.svelte';
  import { merging } from '../sync/merging.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { messageOf } from '../widgets/toasts.svelte';
  import NavBar from './NavBar.svelte';
  import { routes } from './routes';

  const Screen = $derived((routes[route.screen] ?? routes[HOME])?.screen);
  // A merge can change anything that a screen shows.
  const shown = $derived(`${href(route.screen, route.params)} ${merging().revision}`);

  // A new screen is read from its top, unless it has put the focus somewhere itself.
  function takeFocus(main: HTMLElement) {
    if (!main.contains(document.activeElement)) main.focus();
  }
</script>

<div>
  <NavBar />
  {#key shown}
    <main tabindex="-1" {@attach takeFocus}>
      <svelte:boundary>
        <Screen />
        {#snippet failed(error)}
          <Page title="This screen cannot be shown">
            <Notice tone="danger">{messageOf(error)}</Notice>
          </Page>
        {/snippet}
      </svelte:boundary>
    </main>
  {/key}
</div>

<style>
  div {
    display: flex;
    height: 100%;
    padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom)
      env(safe-area-inset-left);
  }
  main {
    position: relative;
    flex: 1;
    min-width: 0;
    min-height: 0;
    overflow-y: auto;
  }
  @media (max-width: 760px) and (orientation: portrait), (max-width: 520px) {
    div {
      flex-direction: column;
    }
  }
</style>
