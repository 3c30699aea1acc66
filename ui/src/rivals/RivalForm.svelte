<!-- The choices left once the player is known; or, with `into`, merging them into a rival. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { RivalSource } from '../ipc/generated/RivalSource';
  import type { Rival } from '../ipc/generated/Rival';
  import type { Alias } from '../ipc/generated/Alias';
  import { addSources, queueRival } from '../ipc/generated/commands';
  import { noFilter } from '../library/filter';
  import FilterFields from '../library/FilterFields.svelte';
  import { aliasOf } from '../people/wording';
  import { navigate } from '../platform/navigation.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';
  import Field from '../widgets/Field.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import Switch from '../widgets/Switch.svelte';
  import { NEMESIS_GAMES, rivalName, USUAL_GAMES } from './defaults';
  import { maiaIsSettled } from './offer.svelte';

  interface Props {
    /** None while the player is being looked for. */
    alias: Alias | undefined;
    /** Whether the games come from the player's site, and not from the library. */
    download: boolean;
    into?: Rival;
  }

  const { alias, download, into }: Props = $props();
  const player = $derived(alias?.name ?? '');
  const site = $derived(download ? alias?.site : null);
  const AMOUNTS = [100, 200, USUAL_GAMES, NEMESIS_GAMES, 2000, 5000, 10000];

  let isNemesis = $state(false);
  let deepen = $state(false);
  let filter = $state(noFilter());
  // What was typed or chosen outlasts a change of the defaults.
  let typedName = $state<string>();
  let chosenAmount = $state<number>();
  const name = $derived(typedName ?? rivalName(player, isNemesis));
  const maxGames = $derived(chosenAmount ?? (isNemesis ? NEMESIS_GAMES : USUAL_GAMES));

  async function queue() {
    if (!alias) return;
    const sources: RivalSource[] = [
      site
        ? { kind: 'online', handle: { site, username: player }, maxGames }
        : { kind: 'pgn', player: aliasOf(alias) },
    ];
    if (!(await maiaIsSettled())) return;
    const subject = !isNemesis ? 'player' : deepen ? 'deepNemesis' : 'nemesis';
    if (into) await addSources(into.id, sources);
    else await queueRival({ name, recipe: { subject, filter }, sources });
    navigate('rivals');
  }
</script>

<TaskForm action={into ? 'Add and retrain' : 'Train this rival'} work={queue} disabled={!alias}>
  {#if !into}
    <Segmented
      label="Learn from"
      bind:value={isNemesis}
      options={[
        { value: false, label: 'This player' },
        { value: true, label: 'Their nemesis' },
      ]}
    />
    {#if isNemesis}
      <p class="muted">
        One opponent made of all those who beat {player}, from the games that they won.
      </p>
      <Switch
        label="Deepen it"
        hint="Also learn from other games of the five most frequent winners."
        bind:checked={deepen}
      />
    {/if}
    <Field label="Name">
      <input
        name="name"
        maxlength="60"
        required
        bind:value={() => name, (typed) => (typedName = typed)}
      />
    </Field>
  {/if}
  {#if site}
    <Field label="Download">
      <select name="games" bind:value={() => maxGames, (amount) => (chosenAmount = amount)}>
        {#each AMOUNTS as amount (amount)}<option value={amount}>
            The newest {counted(amount, 'game')}
          </option>{/each}
      </select>
    </Field>
  {/if}
  {#if !into}
    <details>
      <summary>Time controls and dates</summary>
      <div class="stack"><FilterFields bind:filter /></div>
    </details>
  {/if}
</TaskForm>
