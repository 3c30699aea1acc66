<!-- Finds a player on a site, and shows who was found. -->
<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { ensureContact } from '../accounts/contact.svelte';
  import { SITES } from '../accounts/sites';
  import { counted } from '../design/wording';
  import { asCoreError } from '../ipc/call';
  import type { Profile } from '../ipc/generated/Profile';
  import type { Site } from '../ipc/generated/Site';
  import { lookUp } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Button from '../widgets/Button.svelte';
  import Field from '../widgets/Field.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { SPEEDS } from './wording';
  import { knownRivals } from './rivals.svelte';

  let { site, profile = $bindable() }: { site: Site; profile: Profile | null } = $props();
  let text = $state('');
  // What one site answered, or is yet to answer, is never shown under the other.
  const task = $derived((void site, new Task()));
  $effect(() => {
    void site;
    return () => (profile = null);
  });
  const isDownloading = $derived(
    knownRivals().list?.jobs.some(
      ({ status }) => status.state === 'downloading' && status.handle.site === site,
    ),
  );

  // A link names its own site, so only the core can tell that a contact is needed.
  async function find() {
    try {
      return await lookUp(site, text);
    } catch (thrown) {
      if (asCoreError(thrown).kind !== 'contactNeeded' || !(await ensureContact())) throw thrown;
      return lookUp(site, text);
    }
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    profile = null;
    const asking = task;
    void asking.run(async () => {
      const found = await find();
      if (asking === task) profile = found;
    });
  }
</script>

<form {onsubmit}>
  <div class="grow">
    <Field label="{SITES[site]} username or profile link">
      <input
        name="username"
        required
        autocapitalize="none"
        autocomplete="off"
        spellcheck="false"
        bind:value={text}
      />
    </Field>
  </div>
  <Button type="submit" variant={profile ? 'plain' : 'primary'} icon={Search} busy={task.busy}>
    Find
  </Button>
</form>

{#if task.error}
  <Notice tone="danger">{task.error.message}</Notice>
{:else if task.busy && isDownloading}
  <Notice>
    {SITES[site]} takes one request at a time, so this waits for the download in your queue.
  </Notice>
{:else if profile}
  <div class="stack found" role="status">
    <p class="row">
      {#if profile.title}<Badge tone="warn">{profile.title}</Badge>{/if}
      <strong>{profile.handle.username}</strong>
      <span class="muted">on {SITES[profile.handle.site]}</span>
    </p>
    <dl>
      {#each profile.ratings as { speed, rating, games } (speed)}
        <div>
          <dt class="muted">{SPEEDS[speed]}</dt>
          <dd class="figures"><strong>{rating}</strong></dd>
          <dd class="muted figures">{counted(games, 'game')}</dd>
        </div>
      {/each}
    </dl>
    {#if profile.ratings.length === 0}<p class="muted">No rated games.</p>{/if}
  </div>
{/if}

<style>
  form {
    display: flex;
    align-items: end;
    gap: var(--space-2);
  }
  .found {
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--surface-2);
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-5);
  }
</style>
