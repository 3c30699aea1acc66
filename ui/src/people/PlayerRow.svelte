<!-- Someone who was found, with what tells them from a namesake. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { FoundPlayer } from '../ipc/generated/FoundPlayer';
  import Badge from '../widgets/Badge.svelte';
  import { describePlayer } from './wording';

  const { player, onclick }: { player: FoundPlayer; onclick: () => void } = $props();
</script>

<button type="button" {onclick}>
  <span class="grow">
    <strong>{player.alias.name}</strong>
    {#if player.title}<Badge tone="warn">{player.title}</Badge>{/if}
    {#if player.isMe}<Badge tone="good">You</Badge>{/if}
    {#if player.rival !== null}<Badge tone="good">Your rival</Badge>{/if}
    <span class="muted line">{describePlayer(player)}</span>
    {#if player.hasNamesake}<span class="muted line">
        Some of the games may be a namesake’s.
      </span>{/if}
    {#if player.otherSpellings.length > 0}
      <span class="muted ellipsis line">Also {player.otherSpellings.join('; ')}</span>
    {/if}
  </span>
  <span class="figures games">
    {player.games > 0 ? counted(player.games, 'game') : 'No games'}
    {#if player.last}<span class="muted line">to {player.last}</span>{/if}
  </span>
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    width: 100%;
    min-height: var(--target);
    padding: var(--space-2);
    border-top: 1px solid var(--border);
    text-align: left;
  }

  button:hover {
    background: var(--surface-2);
  }

  .line {
    display: block;
  }

  .games {
    font-size: var(--text-sm);
    text-align: right;
    white-space: nowrap;
  }
</style>
