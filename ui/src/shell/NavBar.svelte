<script lang="ts">
  import logo from '../../../icons/icon.svg';
  import { href } from '../platform/address';
  import { route, tabs } from '../platform/navigation.svelte';
  import { routes } from './routes';

  const current = $derived(routes[route.screen]?.under ?? route.screen);
  const waysBack = $state<Record<string, string | undefined>>({});

  $effect(() => {
    waysBack[current] = routes[route.screen]?.wayBack?.(route.params);
  });
</script>

<nav aria-label="Main" class={{ away: tabs().away }}>
  <img src={logo} alt="CopyChess" width="40" height="40" />
  {#each Object.entries(routes) as [name, { tab }] (name)}
    {#if tab}
      <a
        class={name}
        href={(name !== current && waysBack[name]) || href(name)}
        aria-current={name === current ? 'page' : undefined}
      >
        <span><tab.icon size={21} aria-hidden="true" /></span>
        {tab.label}
      </a>
    {/if}
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-4) var(--space-2);
    overflow-y: auto;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
  img {
    margin-bottom: var(--space-4);
  }
  a {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 2px;
    width: 64px;
    min-height: 54px;
    border-radius: var(--radius);
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 550;
    text-decoration: none;
  }
  span {
    display: grid;
    place-items: center;
    width: 52px;
    height: 30px;
    border-radius: 15px;
  }
  a:hover,
  a[aria-current] {
    color: var(--text);
  }
  a[aria-current] span {
    background: var(--accent-soft);
    color: var(--accent);
  }
  @media (max-height: 480px) {
    nav {
      gap: 0;
      padding: var(--space-1) 0;
    }
    a {
      width: 56px;
      min-height: 50px;
    }
    img {
      display: none;
    }
  }
  @media (max-width: 760px) and (orientation: portrait), (max-width: 520px) {
    nav.away {
      display: none;
    }
    nav {
      flex-direction: row;
      justify-content: space-evenly;
      order: 1;
      gap: 0;
      padding: 2px 0;
      border-top: 1px solid var(--border);
      border-right: 0;
    }
    a {
      /* A long label gets the room that it needs, also in large text. */
      flex: 1 1 auto;
      width: auto;
      min-width: var(--target);
      max-width: 96px;
      font-size: 0.6875rem;
    }

    /* There is room for six. Today has a button for it. */
    a.settings {
      display: none;
    }
    span {
      width: var(--target);
    }
    img {
      display: none;
    }
  }
  /* A phone's keyboard is up, and leaves little room. */
  @media (max-width: 520px) and (max-height: 440px) {
    :global(body:has(input:focus, textarea:focus)) nav {
      display: none;
    }
  }
</style>
