<!-- An estimate as a dot within its interval, each from 0 to 100. Its figures stand beside it. -->
<script lang="ts">
  interface Props {
    value: number;
    low: number;
    high: number;
    color?: string;
  }

  const { value, low, high, color = 'accent' }: Props = $props();
</script>

<span class="strip" style:--ink="var(--{color})">
  <span class="interval" style:left="{low}%" style:width="{high - low}%"></span>
  <span class="dot" style:left="{value}%"></span>
</span>

<style>
  .strip {
    position: relative;
    width: 100%;
    height: 8px;
    border-radius: 4px;
    background:
      linear-gradient(var(--border-strong) 0 0) center / 1px 100% no-repeat,
      var(--surface-2);
  }
  .interval,
  .dot {
    position: absolute;
    border-radius: 7px;
    background: var(--ink);
  }
  .interval {
    height: 100%;
    opacity: 0.35;
  }
  .dot {
    top: -3px;
    width: 14px;
    height: 14px;
    margin-left: -7px;
    border: 2px solid var(--surface);
  }
</style>
