<!-- Holds a report's cards, and offers them as text or as a page. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import type { Snippet } from 'svelte';
  import { saveReport } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import { copyText } from '../widgets/clipboard';
  import { tellSaved } from '../widgets/toasts.svelte';
  import { asPage } from './page';

  interface Props {
    title: string;
    /** The whole report, once it is ready. */
    text?: string;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, text, actions, children }: Props = $props();
  let sheet: HTMLElement;

  function save(whole: string) {
    void tellSaved('Report', saveReport(title, asPage(title, sheet, whole)));
  }
</script>

<div class="stack sheet" bind:this={sheet}>
  {@render children()}
  {#if text}
    <div class="row" data-controls>
      <Button icon={Copy} onclick={() => copyText(text, 'Report')}>Copy as text</Button>
      <Button icon={Download} onclick={() => save(text)}>Save as page</Button>
      {@render actions?.()}
    </div>
  {/if}
</div>
