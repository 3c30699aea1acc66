<!-- A bar for the eye only: its figure always stands beside it. -->
<script lang="ts">
  interface Props {
    /** From 0 to 1. */
    share: number;
    color?: string;
  }

  const { share, color = 'accent' }: Props = $props();
</script>

<span class="bar" aria-hidden="true">
  <span class="fill" style:width="{100 * share}%" style:background="var(--{color})"></span>
</span>

<style>
  .bar {
    display: block;
    height: 8px;
    border-radius: 4px;
    background: var(--surface-2);
  }
  .fill {
    display: block;
    height: 100%;
    border-radius: inherit;
  }
</style>
