<!-- What one side's play in a game was like, in words. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { SideStyle } from '../ipc/generated/SideStyle';
  import SideName from './SideName.svelte';
  import StatTile from './StatTile.svelte';

  const { side, style, isModel }: { side: PlayerSide; style: SideStyle; isModel: boolean } =
    $props();
</script>

<StatTile>
  <SideName {side} name={style.name} />
  {#if style.telling}
    {#if style.nearestLegend}<p>
        Over {counted(style.moves, 'move')}, nearest in style to
        <strong>{style.nearestLegend}</strong>.
      </p>{/if}
    {#if style.typicality !== null}
      <p>
        {isModel ? 'The model kept closer to the real player’s style' : 'Closer to the usual style'}
        than <strong>{style.typicality}%</strong> of {isModel ? 'their own' : 'earlier'} games.
      </p>
    {/if}
    {#if style.differences.length > 0}<p class="muted">
        Furthest from what is {style.baseline}:
      </p>{/if}
    <ul class="plain-list">
      {#each style.differences as difference (difference)}<li>{difference}</li>{:else}<li>
          No trait was far from the usual.
        </li>{/each}
    </ul>
  {:else}
    <p>
      {counted(style.moves, 'move')}
      {style.moves === 1 ? 'is' : 'are'} too few to show a style.
    </p>
  {/if}
</StatTile>

<style>
  p,
  li {
    font-size: var(--text-sm);
  }
</style>
