<!-- The screens that share a tab with the one that is shown. -->
<script lang="ts">
  import { href } from '../platform/address';
  import { route } from '../platform/navigation.svelte';

  const GROUPS: Record<string, string>[] = [
    { play: 'New game', watch: 'Watch' },
    { rivals: 'My rivals', repertoire: 'My repertoire' },
    {
      library: 'Library',
      reference: 'Reference',
      analysis: 'Analysis',
      editor: 'Editor',
      bin: 'Bin',
    },
    { train: 'Drills', picture: 'Picture', losses: 'Why I lose', style: 'My style' },
  ];
  const group = GROUPS.find((screens) => route.screen in screens) ?? {};
</script>

<nav aria-label="Sections">
  {#each Object.entries(group) as [screen, label] (screen)}
    <a
      href={href(screen, screen === 'play' ? { new: 1 } : {})}
      aria-current={screen === route.screen ? 'page' : undefined}
    >
      {label}
    </a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    margin-top: calc(-1 * var(--space-2));
    border-bottom: 1px solid var(--border);
  }
  a {
    display: grid;
    align-items: center;
    min-height: var(--target);
    padding: 0 min(2vw, var(--space-3));
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 570;
    text-decoration: none;
  }
  a[aria-current] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--accent);
  }
</style>
