<!-- A plan, as far as it has got. -->
<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import Download from '@lucide/svelte/icons/download';
  import { lineParams } from '../analysis/address';
  import { counted, percent } from '../design/wording';
  import { startGame } from '../game/start';
  import type { GamePlan } from '../ipc/generated/GamePlan';
  import type { RivalId } from '../ipc/generated/RivalId';
  import { exportPlan, savePosition } from '../ipc/generated/commands';
  import { newJob } from '../jobs/request';
  import { navigate } from '../platform/navigation.svelte';
  import ReportFrame from '../report/ReportFrame.svelte';
  import TrapsCard from '../report/TrapsCard.svelte';
  import { capitalised, results } from '../report/wording';
  import SavedPositions from '../train/SavedPositions.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';
  import { tellSaved, toast, toastError } from '../widgets/toasts.svelte';
  import PlanLine from './PlanLine.svelte';

  interface Props {
    plan: GamePlan;
    rival: RivalId;
    /** The whole plan in words, once the traps are found; until then, how far that is. */
    text?: string;
    fraction: number;
  }

  const { plan, rival, text, fraction }: Props = $props();
  const { side } = $derived(plan);
  const opponent = $derived({ kind: 'rival', id: rival } as const);
  const linesAt = (places: number[]) => places.flatMap((place) => plan.lines[place] ?? []);
  const covered = $derived(linesAt(plan.main).reduce((sum, line) => sum + line.probability, 0));
  let changes = $state(0);

  const spar = (moves: string[]) => startGame({ opponent, side, moves });
  const open = (screen: string, moves: string[]) =>
    navigate(screen, { side, rival, ...lineParams({ moves }) });

  async function save(moves: string[], name: string) {
    await savePosition(name.slice(0, 60), { fen: null, moves }, side, opponent);
    changes++;
    toast('Position saved');
  }
</script>

<ReportFrame title="{capitalised(side)} against {plan.rival}" {text}>
  {#snippet actions()}
    <Button icon={Download} onclick={() => tellSaved('PGN', exportPlan(newJob(), rival, side))}>
      Export PGN
    </Button>
  {/snippet}
  <Card title="The likeliest lines" data-report="lines">
    <p class="muted">
      By their model, which has {counted(plan.games, 'game')} of theirs with this colour and counts recent
      ones most. Together these lines are {percent(covered)} likely.
    </p>
    <ol class="plain-list">
      {#each linesAt(plan.main) as line (line.text)}
        <PlanLine {line} {side}>
          <Button onclick={() => spar(line.moves)}>Spar</Button>
          <Button onclick={() => open('analysis', line.moves)}>Explore</Button>
          <Button
            variant="quiet"
            icon={Bookmark}
            label="Save this position"
            onclick={() => save(line.moves, line.opening ?? line.text).catch(toastError)}
          />
        </PlanLine>
      {/each}
    </ol>
  </Card>
  <Card title="Your gaps" data-report="gaps">
    {#each linesAt(plan.gaps) as { moves, text, probability, games, evaluation } (text)}
      <div class="entry">
        <div class="grow">
          <strong>{text}</strong>
          <p class="muted">
            {percent(probability)} likely; {games
              ? `in ${counted(games, 'game')} of theirs`
              : 'never in their games'}.
            {#if evaluation?.best}The engine answers {evaluation.best.text} ({evaluation.score}).{/if}
          </p>
        </div>
        <Button data-controls label="Answer {text}" onclick={() => open('repertoire-board', moves)}>
          Answer
        </Button>
      </div>
    {:else}
      <p class="muted">You have an answer to every likely move of theirs.</p>
    {/each}
  </Card>
  <Card title="Where they do badly">
    {#each plan.weakSpots as { moves, text, opening, record, score, expected, inRepertoire } (text)}
      <div class="entry">
        <div class="grow">
          <strong>{text}</strong>
          {#if inRepertoire}<Badge tone="good">In your repertoire</Badge>{/if}
          <p class="muted">
            {opening ? `${opening}. ` : ''}They scored {results(record)}, or {percent(score ?? 0)},
            where the ratings expect {percent(expected)}.
          </p>
        </div>
        <Button data-controls label="Explore {text}" onclick={() => open('analysis', moves)}>
          Explore
        </Button>
      </div>
    {:else}
      <p class="muted">In no opening of three games or more are they clearly under their rating.</p>
    {/each}
    {#if plan.weakSpots.length > 0}<p class="muted">
        These are their worst results. So few games may be chance.
      </p>{/if}
  </Card>
  {#if plan.traps}
    <TrapsCard traps={plan.traps} none="No sound trap was found on your lines." onplay={spar} />
  {:else}
    <Card title="Traps"><ProgressBar label="Looking for traps" {fraction} /></Card>
  {/if}
  <SavedPositions {rival} {changes} />
</ReportFrame>

<style>
  .entry {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
</style>
