<!-- What a second would say, each point with its evidence. -->
<script lang="ts">
  import { sideName } from '../board/squares';
  import type { GamePlan } from '../ipc/generated/GamePlan';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { Topic } from '../ipc/generated/Topic';
  import { href } from '../platform/address';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Loading from '../widgets/Loading.svelte';
  import CitedGames from '../report/CitedGames.svelte';

  interface Props {
    plan: GamePlan;
    person: OpponentId;
    onshow: (moves: string[]) => void;
    onadopt: (moves: string[]) => unknown;
  }
  const { plan, person, onshow, onadopt }: Props = $props();

  const TOPICS: Record<Topic, string> = {
    expect: 'What they play',
    new: 'What is new',
    choice: 'Your choice',
    hole: 'Your hole',
    trap: 'A trap',
    games: 'Games to see',
  };
</script>

<Card title="The brief" data-report="brief">
  {#if !plan.hasRepertoire}
    <p class="muted">
      You have no repertoire as {sideName(plan.side)} yet, so this plan gives you the commonest tournament
      moves.
      <a href={href('repertoire')}>Add your own lines</a>
    </p>
  {/if}
  {#each plan.points as { topic, text, moves, games, fen, adopt } (topic)}
    <div class="point" data-topic={topic}>
      <h3>{TOPICS[topic]}</h3>
      <p>{text}</p>
      {#if topic === 'games'}
        <CitedGames {games} fen={fen ?? undefined} {person} side={plan.side} />
      {:else}
        <div class="row" data-controls>
          {#if adopt}
            <Button variant="primary" onclick={() => onadopt(adopt)}>
              {topic === 'hole' ? 'Add this answer' : 'Make it my move'}
            </Button>
          {/if}
          <Button
            variant="quiet"
            label="Show on the board: {TOPICS[topic]}"
            onclick={() => onshow(moves)}
          >
            Show on the board
          </Button>
          {#if games.length > 0}
            <details>
              <summary>Their games</summary><CitedGames
                {games}
                fen={fen ?? undefined}
                {person}
                side={plan.side}
              />
            </details>
          {/if}
        </div>
      {/if}
    </div>
  {:else}
    {#if !plan.traps}<Loading label="The engine is looking at the lines…" />{/if}
  {/each}
</Card>

<style>
  .point {
    display: grid;
    gap: 2px;
  }

  .point + .point {
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }

  h3 {
    color: var(--accent);
    font-size: var(--text-sm);
  }

  summary {
    font-size: var(--text-sm);
  }

  details[open] {
    flex-basis: 100%;
  }
</style>
