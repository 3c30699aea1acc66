<!-- Shows its children once an account is signed in, and makes them anew for each account. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import { onStoreDamaged, onUpgrading, roster } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import Loading from '../widgets/Loading.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';
  import { applyRoster, session } from './session.svelte';
  import Welcome from './Welcome.svelte';

  const { children }: { children: Snippet } = $props();
  const opening = new Task();
  const open = () => opening.run(() => applyRoster(roster()));
  const dismiss = () => (session.notices = []);
  let upgraded = $state<number>();

  $effect(() => onUpgrading(({ fraction }) => (upgraded = fraction < 1 ? fraction : undefined)));
  $effect(() => onStoreDamaged(({ message }) => session.notices.push(message)));
  void open();
</script>

{#if session.signedIn}
  {#key session.signedIn.id}{@render children()}{/key}
{:else}
  <main>
    {#if upgraded !== undefined && !opening.error}
      <div class="stack" role="status">
        <h1>Updating your library</h1>
        <p>This happens once. If you quit, it goes on next time.</p>
        <ProgressBar label="Your library" fraction={upgraded} />
      </div>
    {/if}
    {#if opening.busy}
      <Loading />
    {:else if opening.error}
      <EmptyState
        icon={TriangleAlert}
        title="CopyChess cannot start"
        message={opening.error.message}
      >
        <Button variant="primary" onclick={open}>Try again</Button>
      </EmptyState>
    {:else}
      <Welcome />
    {/if}
  </main>
{/if}

{#if session.notices.length > 0}
  <Dialog title="About your data" onclose={dismiss}>
    {#each session.notices as notice, index (index)}<p>{notice}</p>{/each}
    {#snippet actions()}<Button variant="primary" onclick={dismiss}>Understood</Button>{/snippet}
  </Dialog>
{/if}

<style>
  main {
    display: grid;
    grid-template-columns: minmax(0, 400px);
    place-content: safe center;
    justify-content: center;
    height: 100%;
    padding: var(--space-5) var(--space-4);
    overflow-y: auto;
  }
  p {
    overflow-wrap: anywhere;
  }
</style>
