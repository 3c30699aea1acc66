<script lang="ts">
  import Swords from '@lucide/svelte/icons/swords';
  import UserPlus from '@lucide/svelte/icons/user-plus';
  import BlindfoldOptions from '../blindfold/BlindfoldOptions.svelte';
  import { newGameDraft, USUAL_START } from '../game/draft.svelte';
  import { startGame } from '../game/start';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import { currentGame } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import OpponentChooser from '../opponents/OpponentChooser.svelte';
  import { keyOf, remembered } from '../opponents/ids';
  import { LineupQuery } from '../opponents/lineup.svelte';
  import { href } from '../platform/address';
  import { navigate } from '../platform/navigation.svelte';
  import { usualTypical } from '../opponents/typical';
  import { settings } from '../settings/settings.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import Switch from '../widgets/Switch.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import ClockChoice from './ClockChoice.svelte';
  import StartChoice from './StartChoice.svelte';

  const { problem }: { problem?: string } = $props();
  const lineup = new LineupQuery();
  const draft = newGameDraft();
  const wanted = $derived(draft.opponent ?? settings.lastOpponent);
  const opponent: OpponentId = $derived(
    (lineup.value && remembered(wanted, lineup.value)) ?? usualTypical(),
  );
  const current = new LiveQuery(currentGame);
  const starting = new Task();

  function start(event: SubmitEvent) {
    event.preventDefault();
    const side = settings.side === 'random' ? undefined : settings.side;
    settings.lastOpponent = keyOf(opponent);
    void starting.run(async () => {
      const [{ blindfold }, warned] = [settings, !!current.value];
      if (!(await startGame({ opponent, side, ...draft.line, blindfold, warned }))) return;
      draft.choose(USUAL_START);
      draft.opponent = undefined;
    });
  }
</script>

<Page title="New game" places>
  {#if problem}<Notice tone="danger">{problem}</Notice>{/if}
  {#if current.value?.canTakeBack}
    <Notice>
      Your game against {current.value.opponentName} is not over.
      <a href={href('play')}>Go back to it</a>, or start another and continue it later from the
      library.
    </Notice>
  {/if}
  <form id="new-game" onsubmit={start}>
    <Card title="Opponent">
      {#if lineup.value}
        <OpponentChooser
          lineup={lineup.value}
          bind:opponent={
            () => opponent, (id) => (settings.lastOpponent = draft.opponent = keyOf(id))
          }
        >
          {#if lineup.value.rivals.length === 0}
            <p class="muted">
              To practise against someone you know, train a model on their games. You can play while
              it learns.
            </p>
          {/if}
          <Button icon={UserPlus} onclick={() => navigate('add-rival')}>Add a rival</Button>
        </OpponentChooser>
      {:else if lineup.error}
        <Notice tone="danger">{lineup.error}</Notice>
      {:else}
        <Loading />
      {/if}
    </Card>
    <Card title="Game">
      <Segmented
        label="Your side"
        bind:value={settings.side}
        options={[
          { value: 'white', label: 'White' },
          { value: 'black', label: 'Black' },
          { value: 'random', label: 'Random' },
        ]}
      />
      <ClockChoice bind:control={settings.timeControl} />
      <Switch
        label="Blindfold"
        hint="Hide the pieces and play from memory."
        bind:checked={settings.blindfold}
      />
      {#if settings.blindfold}<BlindfoldOptions />{/if}
    </Card>
  </form>
  <Card title="Starting position"><StartChoice {draft} /></Card>
  <div class="start">
    <Button type="submit" form="new-game" variant="primary" icon={Swords} wide busy={starting.busy}>
      Start game
    </Button>
  </div>
</Page>

<style>
  form {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr));
    gap: var(--space-4);
  }
  .start {
    position: sticky;
    z-index: 1;
    bottom: 0;
    margin: calc(-1 * var(--space-3)) calc(-1 * var(--space-2));
    padding: var(--space-3) var(--space-2);
    background: linear-gradient(transparent, var(--bg) var(--space-3));
  }
</style>
