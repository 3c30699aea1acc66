<script lang="ts">
  import { route } from '../platform/navigation.svelte';

  interface Props {
    tabs: { screen: string; label: string; address: string }[];
    /** Whether they are parts of one page, which Back leaves. */
    replaces?: boolean;
  }
  const { tabs, replaces = false }: Props = $props();

  function replace(event: MouseEvent, address: string) {
    event.preventDefault();
    location.replace(address);
  }
</script>

<nav aria-label="Sections">
  {#each tabs as { screen, label, address } (screen)}
    <a
      href={address}
      aria-current={screen === route.screen ? 'page' : undefined}
      onclick={(event) => replaces && replace(event, address)}
    >
      {label}
    </a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    margin-top: calc(-1 * var(--space-2));
    overflow-x: auto;
    border-bottom: 1px solid var(--border);
  }
  a {
    display: grid;
    flex: none;
    place-items: center;
    min-width: var(--target);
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
