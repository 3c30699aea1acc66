<!-- For an account with linked usernames: a copy of oneself, or one's nemesis, in one press. -->
<script lang="ts">
  import Skull from '@lucide/svelte/icons/skull';
  import UserRound from '@lucide/svelte/icons/user-round';
  import type { RivalSubject } from '../ipc/generated/RivalSubject';
  import type { Handle } from '../ipc/generated/Handle';
  import { addSources, queueRival, refreshRival } from '../ipc/rivals';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { NEMESIS_GAMES, noFilter, USUAL_GAMES } from './defaults';
  import LinkUsername from './LinkUsername.svelte';
  import { priorIsSettled } from './offer.svelte';
  import { known } from './rivals.svelte';
  import { describeSource, nameOn } from './wording';

  const { linked }: { linked: Handle[] } = $props();

  async function train(name: string, subject: RivalSubject, maxGames: number) {
    if (!(await priorIsSettled())) return;
    const existing = known.list?.rivals.find(
      (rival) => rival.name === name && rival.recipe.subject === subject,
    );
    const had = existing?.sources.map(({ source }) => describeSource(source));
    const sources = linked
      .map((handle) => ({ kind: 'online' as const, handle, maxGames }))
      .filter((source) => !had?.includes(describeSource(source)));
    if (existing) {
      if (sources.length > 0) await addSources(existing.id, sources);
      await refreshRival(existing.id);
    } else {
      await queueRival({ name, recipe: { subject, filter: noFilter() }, sources });
    }
  }
</script>

<Card title="From your own games">
  {#if linked.length > 0}
    <p class="muted">You are {linked.map(nameOn).join(' and ')}.</p>
    <div class="row">
      <Button icon={UserRound} onclick={() => train('Me', 'player', USUAL_GAMES).catch(toastError)}>
        Copy me
      </Button>
      <Button
        icon={Skull}
        onclick={() => train('Those who beat me', 'nemesis', NEMESIS_GAMES).catch(toastError)}
      >
        Copy those who beat me
      </Button>
    </div>
  {:else}
    <p class="muted">Link your username to play a copy of yourself, or of those who beat you.</p>
    <div class="row"><LinkUsername /></div>
  {/if}
</Card>
