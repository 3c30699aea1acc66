<!-- A new rival; or, with the parameter `into`, more games for one. -->
<script lang="ts">
  import type { Alias } from '../ipc/generated/Alias';
  import type { FoundPlayer } from '../ipc/generated/FoundPlayer';
  import type { RivalId } from '../ipc/generated/RivalId';
  import { addSources, queueRival } from '../ipc/generated/commands';
  import { currentImport } from '../jobs/importing.svelte';
  import PgnImport from '../library/PgnImport.svelte';
  import PlayerSearch from '../people/PlayerSearch.svelte';
  import { findRival, reloadRivals } from '../people/rivals.svelte';
  import { navigateInstead, replaceAddress, route } from '../platform/navigation.svelte';
  import TournamentGames from '../reference/TournamentGames.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import ChessResults from './ChessResults.svelte';
  import { RivalChoices } from './choices.svelte';
  import RatingOnlyDialog from './RatingOnlyDialog.svelte';
  import RivalOptions from './RivalOptions.svelte';

  const into = $derived(findRival(Number(route.params.into)));
  const summary = $derived(currentImport().task.busy ? null : currentImport().summary);
  let text = $state(route.params.text ?? '');
  let choices = $state.raw(new RivalChoices());
  let options: HTMLFormElement;
  /** Someone whose rating is being asked for. */
  let unrated = $state.raw<{ name: string; alias?: Alias }>();

  async function show(id: RivalId) {
    await reloadRivals();
    if (route.params.next) navigateInstead('today', { rival: id });
    else navigateInstead('rival', { id });
  }

  async function choose(player: FoundPlayer) {
    if (!options.reportValidity()) return;
    if (into) return addSources(into.id, choices.sourcesOf(player)).then(() => show(into.id));
    const { alias, rival, games, rating } = player;
    if (rival !== null && choices.areUsual) return show(rival);
    if (games === 0 && !rating && !choices.isNemesis)
      return (unrated = { name: alias.name, alias });
    return show(await queueRival(choices.planFor(player)));
  }
</script>

<Page title={into ? `More games for ${into.name}` : 'Add a rival'} back>
  <Card>
    <PlayerSearch
      label={into ? 'Their online account, or another name of theirs' : 'Whom do you play?'}
      isFirst
      bind:text={
        () => text,
        (typed) => replaceAddress('add-rival', { ...route.params, text: (text = typed) })
      }
      onchoose={choose}
    />
    <form bind:this={options} onsubmit={(event) => event.preventDefault()}>
      <RivalOptions bind:choices exists={!!into} />
    </form>
  </Card>
  <TournamentGames />
  <Card title="Not there, or too few games?">
    {#if !into}
      <div>
        <Button onclick={() => (unrated = { name: text.trim() })}>Use their rating alone</Button>
      </div>
    {/if}
    <ChessResults />
    <PgnImport />
    {#if summary?.namesPlayers === false && summary.files.some((file) => file.games > 0)}
      <Notice tone="warn">
        These games name no players. To make a rival, they need White and Black tags.
      </Notice>
    {/if}
  </Card>
</Page>

{#if unrated}
  <RatingOnlyDialog {...unrated} onmade={show} onclose={() => (unrated = undefined)} />
{/if}
