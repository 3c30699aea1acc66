<script lang="ts">
  import type { PlayerSide } from '../ipc/generated/PlayerSide';

  const { side, name }: { side: PlayerSide; name: string } = $props();
</script>

<span class="name">
  <span class="disc" style:background="var(--{side}-side)" role="img" aria-label={side}></span>
  <span class="ellipsis">{name}</span>
</span>

<style>
  .name {
    display: flex;
    align-items: center;
    gap: 6px;
    min-width: 0;
    font-weight: 620;
  }
  .disc {
    flex: none;
    width: 12px;
    height: 12px;
    border: 1px solid var(--border-strong);
    border-radius: 50%;
  }
</style>
