<!-- A player's name, completed from the library and the reference games. -->
<script lang="ts">
  import type { FoundPlayer } from '../ipc/generated/FoundPlayer';
  import { findPlayers } from '../ipc/generated/commands';
  import { request } from '../jobs/request';
  import { LiveQuery } from '../widgets/liveQuery.svelte';

  interface Props {
    name: string;
    value: string | undefined;
    /** Told, as the name is typed, the one person who has exactly that name, or nobody. */
    onfound: (player?: FoundPlayer) => void;
  }
  let { name, value = $bindable(), onfound }: Props = $props();

  const list = $props.id();
  let typed = $state('');
  const found = new LiveQuery(() =>
    typed ? request((job) => findPlayers(job, typed, 'reference')) : undefined,
  );
  const players = $derived(found.value?.players ?? []);

  function tell() {
    const same = players.filter(({ alias }) => alias.name === value);
    onfound(same.length === 1 ? same[0] : undefined);
  }
</script>

<input
  {name}
  {list}
  autocomplete="off"
  bind:value
  oninput={({ currentTarget }) => (typed = currentTarget.value.trim())}
  onchange={tell}
/>
<datalist id={list}>
  {#each new Set(players.map(({ alias }) => alias.name)) as value (value)}<option {value}
    ></option>{/each}
</datalist>
