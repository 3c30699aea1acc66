<!-- Chooses one of the library's people. The one chosen is always among those shown. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { FoundPerson } from '../ipc/generated/FoundPerson';
  import { findPeople } from '../ipc/generated/commands';
  import { currentImport } from '../jobs/importing.svelte';
  import Badge from '../widgets/Badge.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { knownRivals } from './rivals.svelte';
  import { describeAlias } from './wording';

  interface Props {
    label: string;
    /** Told nobody while a search is under way, or finds nobody. */
    onchoose: (chosen: FoundPerson | undefined) => void;
  }

  const { label, onchoose }: Props = $props();
  const SHOWN = 5;
  const group = $props.id();
  let search = $state('');
  let tapped = $state('');

  const ownNames = $derived(JSON.stringify(knownRivals().list?.me.aliases));
  const found = new LiveQuery(() => {
    void [currentImport().summary, ownNames];
    return findPeople(search);
  });
  const shown = $derived(found.value?.slice(0, SHOWN) ?? []);
  const chosen = $derived(shown.find(({ person }) => describeAlias(person) === tapped) ?? shown[0]);

  $effect(() => onchoose(found.pending ? undefined : chosen));
</script>

{#if found.error}<Notice tone="danger">{found.error}</Notice>{/if}
{#if search || shown.length > 0}
  <fieldset aria-busy={found.pending}>
    <legend class="label">{label}</legend>
    {#if search || (found.value?.length ?? 0) > SHOWN}
      <input
        type="search"
        aria-label="Search the players"
        placeholder="Name or FIDE id"
        bind:value={search}
      />
    {/if}
    {#each shown as option (describeAlias(option.person))}
      {const { person, isMe } = $derived(option)}
      <label>
        <input
          type="radio"
          name={group}
          checked={option === chosen}
          onchange={() => (tapped = describeAlias(person))}
        />
        <span class="grow">
          {describeAlias(person)}
          {#if person.spellings.length > 1}<span class="muted ellipsis also">
              Also {person.spellings.slice(1).join('; ')}
            </span>{/if}
        </span>
        {#if isMe}<Badge tone="good">You</Badge>{/if}
        <span class="muted figures games">{counted(person.games, 'game')}</span>
      </label>
    {:else}
      <p class="muted" role="status">Nobody matches. Try the beginning of the surname.</p>
    {/each}
  </fieldset>
{/if}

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
  .games {
    white-space: nowrap;
  }
  .also {
    display: block;
  }
</style>
