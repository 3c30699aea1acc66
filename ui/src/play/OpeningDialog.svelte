<script lang="ts">
  import type { MoveLine } from '../ipc/generated/MoveLine';
  import { findOpenings } from '../ipc/generated/commands';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import Loading from '../widgets/Loading.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';

  const {
    onchoose,
    onclose,
  }: { onchoose: (line: MoveLine, name: string) => void; onclose: () => void } = $props();
  let query = $state('');
  const found = new LiveQuery(() => findOpenings(query));
</script>

<Dialog title="Start from an opening" {onclose}>
  <Field label="Name or ECO code" error={found.error}>
    <input
      type="search"
      name="opening"
      placeholder="Najdorf"
      autocomplete="off"
      bind:value={query}
    />
  </Field>
  <div class="found">
    {#each found.value ?? [] as { eco, name, line } (name)}
      <button onclick={() => onchoose(line, name)}>
        <span class="muted figures">{eco}</span>
        {name}
      </button>
    {:else}
      {#if found.pending}<Loading />{:else}<p class="muted">
          No opening has that name. Try fewer words.
        </p>{/if}
    {/each}
  </div>
</Dialog>

<style>
  .found {
    height: min(340px, 42vh);
    overflow-y: auto;
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    width: 100%;
    min-height: var(--target);
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    outline-offset: -2px;
    text-align: left;
  }
  button:hover {
    background: var(--surface-2);
  }
  span {
    flex: none;
    width: 2.2em;
  }
</style>
