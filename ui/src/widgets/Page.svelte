<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { Snippet } from 'svelte';
  import SectionTabs from './SectionTabs.svelte';
  import Button from './Button.svelte';

  interface Props {
    title: string;
    subtitle?: string;
    /** Shows a back arrow, for a screen that has no tab of its own. */
    back?: boolean;
    /** Lists the screens that share its tab. */
    places?: boolean;
    wide?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  const {
    title,
    subtitle,
    back = false,
    places = false,
    wide = false,
    actions,
    children,
  }: Props = $props();
</script>

<div class={['page', { wide }]}>
  {#if places}<SectionTabs />{/if}
  <header class="row">
    {#if back}
      <Button variant="quiet" icon={ArrowLeft} label="Back" onclick={() => history.back()} />
    {/if}
    <div class="heading">
      <h1>{title}</h1>
      {#if subtitle}<p class="muted">{subtitle}</p>{/if}
    </div>
    {@render actions?.()}
  </header>
  {@render children()}
</div>

<style>
  .page {
    display: flex;
    flex-direction: column;
    gap: var(--space-4);
    max-width: 920px;
    margin: 0 auto;
    padding: clamp(var(--space-3), 3vw, var(--space-6)) clamp(var(--space-3), 3vw, var(--space-5));
  }
  .wide {
    max-width: 1280px;
  }
  header {
    min-height: var(--target);
  }
  .heading {
    flex: 1 1 9.5rem;
    min-width: 0;
  }
</style>
