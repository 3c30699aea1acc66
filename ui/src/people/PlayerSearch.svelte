<!-- The one box that finds people. The device answers at each key, and the sites once typing stops. -->
<script lang="ts">
  import { getAbortSignal, untrack } from 'svelte';
  import { ensureContact } from '../accounts/contact.svelte';
  import type { FoundPlayer } from '../ipc/generated/FoundPlayer';
  import type { FoundPlayers } from '../ipc/generated/FoundPlayers';
  import type { Reach } from '../ipc/generated/Reach';
  import { findPlayers } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import { request } from '../jobs/request';
  import { followLibrary } from '../ipc/following.svelte';
  import Button from '../widgets/Button.svelte';
  import Field from '../widgets/Field.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { messageOf } from '../widgets/toasts.svelte';
  import PlayerRow from './PlayerRow.svelte';
  import { knownRivals } from './rivals.svelte';
  import { describeAlias } from './wording';

  interface Props {
    label: string;
    text?: string;
    /** Only the people of the library. */
    inLibrary?: boolean;
    /** Takes the focus, as the one thing to do on its screen. */
    isFirst?: boolean;
    onchoose: (player: FoundPlayer) => Promise<unknown>;
  }
  let { label, text = $bindable(''), inLibrary, isFirst, onchoose }: Props = $props();

  const TYPING_MS = 500;
  const SHOWN = 6;
  const choosing = new Task();
  const typed = $derived(text.trim());
  const near: Reach = $derived(inLibrary ? 'library' : 'reference');
  const far: Reach = $derived(inLibrary || !typed ? near : 'online');
  const ownNames = $derived(JSON.stringify(knownRivals().list?.me.aliases));
  let found = $state.raw<FoundPlayers & { typed: string; reach: Reach }>();
  let tries = $state(0);
  let showsAllOf = $state<string>();

  $effect(() => {
    followLibrary();
    void [ownNames, tries];
    const [asked, signal] = [typed, getAbortSignal()];
    async function ask(reach: Reach) {
      const answer = await request((job) => findPlayers(job, asked, reach), signal).catch(
        (error) => ({ players: [], problems: [messageOf(error)], needsContact: false }),
      );
      if (!signal.aborted) found = { ...answer, typed: asked, reach };
    }
    // Those whom the sites have given stay until the sites have answered again.
    const isShown = untrack(() => found?.typed === asked && found.reach === 'online');
    const first = isShown ? Promise.resolve() : ask(near);
    if (far === near) return;
    const timer = setTimeout(
      () => first.then(() => (signal.aborted ? undefined : ask(far))),
      TYPING_MS,
    );
    return () => clearTimeout(timer);
  });

  const isComplete = $derived(found?.typed === typed && found.reach === far);
  const players = $derived(found?.players ?? []);
  const shown = $derived(showsAllOf === typed ? players : players.slice(0, SHOWN));
</script>

<Field {label}>
  <input
    type="search"
    name="player"
    placeholder={inLibrary ? 'Name or FIDE id' : 'Name, FIDE id, username or link'}
    maxlength="200"
    autocapitalize="none"
    autocomplete="off"
    spellcheck="false"
    bind:value={text}
    oninput={() => (choosing.error = null)}
    {@attach (input) => void (isFirst && input.focus())}
  />
</Field>
{#if choosing.error}<Notice tone="danger">{choosing.error.message}</Notice>{/if}
<ul class="plain-list" aria-label="Players" aria-busy={!isComplete} hidden={shown.length === 0}>
  {#each shown as player (describeAlias(player.alias))}
    <li><PlayerRow {player} onclick={() => choosing.run(() => onchoose(player))} /></li>
  {/each}
</ul>
{#if shown.length < players.length}
  <Button variant="quiet" onclick={() => (showsAllOf = typed)}>Show more</Button>
{/if}
{#if typed}
  {#if !isComplete}
    {#if !inLibrary}<p class="muted" role="status">Looking online…</p>{/if}
  {:else if players.length === 0}
    <p role="status">Nobody was found for “{typed}”.</p>
  {/if}
{/if}
{#if isComplete && found}
  {#each found.problems as problem (problem)}<p class="muted">{problem}</p>{/each}
  {#if found.needsContact}
    <div>
      <Button onclick={async () => (await ensureContact()) && tries++}>
        Look on Chess.com too
      </Button>
    </div>
  {/if}
{/if}

<style>
  input {
    appearance: none;
  }
</style>
