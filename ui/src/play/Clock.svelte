<!-- Shows a clock between the core's readings of it. The core alone decides when a flag falls. -->
<script lang="ts">
  import { sideName } from '../board/squares';
  import { formatClock, lowTimeOf } from '../game/time';
  import type { ClocksView } from '../ipc/generated/ClocksView';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';

  interface Props {
    clocks: ClocksView;
    side: PlayerSide;
    /** Called with the seconds left when the time runs low. */
    onlow?: (seconds: number) => void;
  }

  const { clocks, side, onlow }: Props = $props();
  const running = $derived(clocks.running === side);
  const lowTime = $derived(lowTimeOf(clocks.initialMs));
  let left = $derived(side === 'white' ? clocks.whiteMs : clocks.blackMs);
  let wasLow = false;

  $effect(() => {
    if (clocks.running !== side) return;
    let read = performance.now();
    const timer = setInterval(() => {
      const now = performance.now();
      // Like the core, it skips the time for which the app was frozen.
      if (now - read < 2000) left -= now - read;
      read = now;
      if (left <= lowTime && !wasLow) onlow?.(Math.round(left / 1000));
      wasLow = left <= lowTime;
    }, 100);
    return () => clearInterval(timer);
  });
</script>

<span
  class={['figures', { running, low: left <= lowTime }]}
  role="timer"
  aria-label="{sideName(side)}'s clock"
>
  {formatClock(left)}
</span>

<style>
  span {
    flex: none;
    min-width: 3.4em;
    padding: 0 0.45em;
    border-radius: 8px;
    background: var(--surface-2);
    color: var(--text-muted);
    font-size: calc(var(--bar-height, 36px) * 0.53);
    font-weight: 600;
    line-height: 1.5;
    text-align: right;
  }
  .running {
    background: var(--accent);
    color: var(--on-accent);
  }
  .running.low {
    background: var(--danger);
  }
</style>
