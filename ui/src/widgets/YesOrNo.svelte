<!-- A question in the flow of a screen, which does not hold the rest up. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    label: string;
    yes?: string;
    no?: string;
    onanswer: (yes: boolean) => unknown;
    children: Snippet;
  }

  const { label, yes = 'Yes', no = 'No', onanswer, children }: Props = $props();
</script>

<section aria-label={label}>
  <p>{@render children()}</p>
  <div class="row">
    <Button onclick={() => onanswer(true)}>{yes}</Button>
    <Button onclick={() => onanswer(false)}>{no}</Button>
  </div>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: var(--space-1);
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
    border-radius: var(--radius);
    background: var(--info-soft);
    font-size: var(--text-sm);
    line-height: 1.3;
  }
  p {
    flex: 1 1 130px;
    padding: var(--space-1) 0;
  }
  .row {
    gap: var(--space-1);
  }
</style>
