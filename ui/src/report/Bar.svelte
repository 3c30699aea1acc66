<!-- A bar for the eye only: its figure always stands beside it. -->
<script lang="ts">
  interface Props {
    /** From 0 to 1, as is `mark`. */
    share: number;
    mark?: number;
    color?: string;
  }

  const { share, mark, color = 'accent' }: Props = $props();
</script>

<span class="bar" aria-hidden="true">
  <span class="fill" style:width="{100 * share}%" style:background="var(--{color})"></span>
  {#if mark !== undefined}<span class="mark" style:left="{100 * mark}%"></span>{/if}
</span>

<style>
  .bar {
    position: relative;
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
  .mark {
    position: absolute;
    inset: -4px auto;
    box-sizing: content-box;
    width: 2px;
    margin-left: -2px;
    border: 1px solid var(--surface);
    border-radius: 2px;
    background: var(--text);
  }
</style>
