<!-- A plan against one rival, for each colour. -->
<script lang="ts">
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { RivalId } from '../ipc/generated/RivalId';
  import { scouting } from '../ipc/generated/commands';
  import { startGame } from '../play/start';
  import Card from '../widgets/Card.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import BarList from './BarList.svelte';
  import FindingsCard from './FindingsCard.svelte';
  import Pending from './Pending.svelte';
  import RepertoireCard from './RepertoireCard.svelte';
  import Sheet from './Sheet.svelte';
  import { Making } from './making.svelte';
  import { SIDES, capitalised, counted, otherSide, percent } from './wording';

  const { rival }: { rival: RivalId } = $props();
  const making = new Making((job) => scouting(job, rival));
  let theirs = $state<PlayerSide>('white');

  function onplay(moves: string[]) {
    void startGame({ opponent: { kind: 'rival', id: rival }, side: otherSide(theirs), moves });
  }

  const chance = (label: string, value: number) => ({ label, value, text: percent(value) });
</script>

{#if making.value}
  {const { player, sides } = $derived(making.value.data)}
  {const { repertoire, errors, traps } = $derived(sides[theirs])}
  <Segmented
    label="When {player} has"
    options={SIDES.map((value) => ({
      value,
      label: `${capitalised(value)}, ${counted(sides[value].games, 'game')}`,
    }))}
    bind:value={theirs}
  />
  {#key theirs}
    <Sheet title="{player} as {capitalised(theirs)}" text={making.value.text}>
      <RepertoireCard tree={repertoire} orientation={otherSide(theirs)} {onplay} />
      <FindingsCard
        noun="trap"
        findings={traps}
        title={({ source, played }) => `${source}, and now ${played.text}?`}
        playedLabel="Likely"
        none="No sound line was found in which they are likely to go wrong."
        {onplay}
      >
        {#snippet figures({ reach, errs, cost, games })}
          <BarList
            most={1}
            rows={[chance('They get here', reach), chance('They then err', errs)]}
          />
          <p class="muted">
            Their errors here lose {Math.round(cost)} points of winning chances. The odds are their model's;
            {games
              ? `they have had this position in ${counted(games, 'game')}`
              : 'the position is new to them'}.
          </p>
        {/snippet}
      </FindingsCard>
      <FindingsCard
        noun="habitual error"
        findings={errors}
        title={({ source }) => `${source}?`}
        none="None of the opening moves that they repeat is an error."
        {onplay}
      >
        {#snippet figures({ times, games, loss })}
          <BarList most={1} rows={[chance('They play it', times / games)]} />
          <p class="muted">
            In {times} of {counted(games, 'game')}. It loses {Math.round(loss)} points of winning chances.
          </p>
        {/snippet}
      </FindingsCard>
    </Sheet>
  {/key}
{:else}
  <Card><Pending {making} label="Looking for traps…" /></Card>
{/if}
