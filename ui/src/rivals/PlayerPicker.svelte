<script lang="ts">
  import type { PlayerCount } from '../ipc/generated/PlayerCount';
  import { count } from '../library/wording';

  let { players, chosen = $bindable() }: { players: PlayerCount[]; chosen: string } = $props();
  const SHOWN = 5;
  let search = $state('');

  const plain = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const words = $derived(plain(search).split(/[\s,]+/));
  const matches = $derived(
    players.filter(({ spellings }) =>
      words.every((word) => plain(spellings.join(' ')).includes(word)),
    ),
  );
</script>

<fieldset>
  <legend class="label">Whom do you want to copy?</legend>
  {#if players.length > SHOWN}
    <input
      type="search"
      aria-label="Search the players"
      placeholder="Search {count(players.length, 'player')}"
      bind:value={search}
    />
  {/if}
  {#each matches.slice(0, SHOWN) as { name, spellings, games } (name)}
    <label>
      <input type="radio" name="player" value={name} bind:group={chosen} />
      <span class="grow">
        {name}
        {#if spellings.length > 1}<span class="muted ellipsis also">
            Also {spellings.slice(1).join('; ')}
          </span>{/if}
      </span>
      <span class="muted figures">{count(games, 'game')}</span>
    </label>
  {:else}
    <p class="muted" role="status">Nobody matches. Try a part of the surname.</p>
  {/each}
</fieldset>

<style>
  input[type='search'] {
    margin: var(--space-2) 0;
    appearance: none;
  }
  label {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    min-height: var(--target);
    padding: var(--space-1) var(--space-3);
    border-radius: var(--radius);
    cursor: pointer;
  }
  label:hover {
    background: var(--surface-2);
  }
  label:has(:checked) {
    background: var(--accent-soft);
  }
  .also {
    display: block;
  }
</style>
