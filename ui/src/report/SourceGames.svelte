<!-- The games behind a finding. One's own open at the move in question. -->
<script lang="ts">
  import type { GameId } from '../ipc/generated/GameId';
  import type { GameMention } from '../ipc/generated/GameMention';
  import { href } from '../platform/address';

  const {
    title,
    games,
    ids,
  }: { title: string; games: readonly GameMention[]; ids: readonly GameId[] } = $props();
</script>

<details>
  <summary>{title}</summary>
  <ul class="plain-list">
    {#each games as { game, title, ply, note } (game)}
      {const id = $derived(ids[game])}
      <li>
        {#if id === undefined}{title}{:else}<a
            href={href('game', ply === null ? { id } : { id, ply })}
          >
            {title}
          </a>{/if}
        <span class="muted">{note}</span>
      </li>
    {/each}
  </ul>
</details>

<style>
  li {
    padding: var(--space-2) 0;
    border-top: 1px solid var(--border);
    font-size: var(--text-sm);
  }
  span {
    display: block;
  }
</style>
