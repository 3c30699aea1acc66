<!-- Any opponent, a group at a time. The one chosen is always in the group shown. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { Rating } from '../ipc/generated/Rating';
  import { LICHESS_BLITZ } from '../people/wording';
  import { settings } from '../settings/settings.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import EngineOptions from './EngineOptions.svelte';
  import OpponentOption from './OpponentOption.svelte';
  import { describeRival, keyOf, typicalRatings, type Lineup } from './ids';
  import { usualTypical } from './typical';

  interface Props {
    lineup: Lineup;
    opponent: OpponentId;
    /** Shown beneath the rivals. */
    children?: Snippet;
  }

  let { lineup, opponent = $bindable(), children }: Props = $props();

  const GROUPS = [
    { value: 'people', label: 'People' },
    { value: 'legend', label: 'Legends' },
    { value: 'personality', label: 'Bots' },
    { value: 'engine', label: 'Engine' },
  ] as const;
  type Group = (typeof GROUPS)[number]['value'];

  const group: Group = $derived(
    opponent.kind === 'generic' || opponent.kind === 'rival' ? 'people' : opponent.kind,
  );
  const typical = $derived(opponent.kind === 'generic' ? opponent : usualTypical());
  /** So that a look at another group loses no choice. */
  const leftAt: Partial<Record<Group, OpponentId>> = {};

  function show(next: Group) {
    const first: Record<Group, OpponentId | undefined> = {
      people: typical,
      legend: lineup.legends[0]?.id,
      personality: lineup.personalities[0]?.id,
      engine: { kind: 'engine', program: 'builtIn', level: 4, human: true, style: 'balanced' },
    };
    leftAt[group] = opponent;
    opponent = leftAt[next] ?? first[next] ?? opponent;
  }

  function chooseTypical(rating: number) {
    settings.opponentRating = rating;
    opponent = usualTypical();
  }
</script>

{#snippet option(id: OpponentId, name: string, about: string, rating?: Rating)}
  <OpponentOption
    {name}
    {about}
    {rating}
    chosen={keyOf(id) === keyOf(opponent)}
    onchoose={() => (opponent = id)}
  />
{/snippet}

<Segmented label="Kind of opponent" hideLabel options={GROUPS} bind:value={() => group, show} />
{#if opponent.kind === 'engine'}
  <EngineOptions catalogue={lineup} engine={opponent} onchange={(engine) => (opponent = engine)} />
{:else if group === 'people'}
  <div class="stack" role="radiogroup" aria-label="Opponent">
    <OpponentOption
      name="Typical player"
      about="Human-like, any rating"
      rating={{ value: typical.rating, pool: typical.pool ?? LICHESS_BLITZ }}
      chosen={opponent.kind === 'generic'}
      onchoose={() => (opponent = typical)}
    >
      <input
        type="range"
        aria-label="Rating"
        min={typicalRatings(typical.pool).min}
        max={typicalRatings(typical.pool).max}
        step="50"
        bind:value={() => typical.rating, chooseTypical}
      />
    </OpponentOption>
    {#each lineup.rivals as rival (keyOf(rival.id))}
      {@render option(rival.id, rival.name, describeRival(rival), rival.rating)}
    {/each}
  </div>
  {@render children?.()}
{:else}
  <p class="muted">
    {#if group === 'legend'}
      These are statistical imitations, made from published games. They are not the players
      themselves, nor endorsed by them.
    {:else}
      Three personalities, each with a strength and a temper of its own.
    {/if}
  </p>
  <div class="stack" role="radiogroup" aria-label="Opponent">
    {#each group === 'legend' ? lineup.legends : lineup.personalities as { id, name, about } (name)}
      {@render option(id, name, about)}
    {/each}
  </div>
{/if}

<style>
  .stack {
    --gap: var(--space-2);
  }
  input {
    display: block;
  }
</style>
