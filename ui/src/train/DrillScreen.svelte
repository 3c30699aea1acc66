<!-- Today's drills, one after another. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import { startGame } from '../game/start';
  import type { Drill } from '../ipc/generated/Drill';
  import type { DrillAnswer } from '../ipc/generated/DrillAnswer';
  import type { Playable } from '../ipc/generated/Playable';
  import { answerDrill, drillDay, playable } from '../ipc/generated/commands';
  import { href } from '../platform/address';
  import { settings } from '../settings/settings.svelte';
  import { announce, announcement } from '../voice/voice.svelte';
  import Button from '../widgets/Button.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import Exercise from './Exercise.svelte';

  const TONES = { right: 'good', asGood: 'info', wrong: 'warn' } as const;
  const blind = settings.blindfoldDrills;
  let shown = $state.raw<{ drill: Drill; position: Playable; left: number }>();
  let answer = $state.raw<DrillAnswer>();
  let isJudging = $state(false);
  const solution = $derived(answer?.solution);

  async function next() {
    const day = await drillDay();
    if (!day.next) return location.replace(href('train'));
    const position = await playable(day.next.line);
    [shown, answer] = [{ drill: day.next, position, left: day.due + day.new }, undefined];
    announce(`${blind ? position.description : ''} ${day.next.task}`, blind);
  }

  async function send({ id }: Drill, tried: string | null) {
    if (isJudging) return;
    isJudging = true;
    answer = await answerDrill(id, tried).finally(() => (isJudging = false));
    announce(`${answer.text} ${answer.solution?.why ?? ''}`, blind);
  }

  next().catch(toastError);
</script>

<p class="visually-hidden" aria-live="polite">{announcement().text}</p>
{#if shown}
  {const { drill, position, left } = $derived(shown)}
  <Exercise
    title="{counted(left, 'drill')} left today"
    subtitle={drill.source}
    {position}
    side={position.turn}
    blind={blind && !solution}
    arrows={solution?.moves}
    onmove={solution ? undefined : (uci) => send(drill, uci).catch(toastError)}
  >
    {#if isJudging}<Notice>Checking your move…</Notice>{:else if answer?.text}<Notice
        tone={TONES[answer.outcome]}
      >
        {answer.text}
      </Notice>{/if}
    {#if solution}
      <p>{solution.why}</p>
      <p class="muted">It comes back in {counted(solution.days, 'day')}.</p>
    {:else}
      <p><strong>{drill.task}</strong></p>
      {#if drill.line.moves.length <= 24}<p class="muted">{position.text}</p>{/if}
    {/if}
    {#snippet actions()}
      {#if solution}
        <Button variant="primary" onclick={() => next().catch(toastError)}>Next drill</Button>
        <Button
          onclick={() =>
            startGame({
              opponent: drill.opponent,
              side: position.turn,
              ...drill.line,
              blindfold: blind,
            })}
        >
          Play on from here
        </Button>
      {:else}
        <Button onclick={() => send(drill, null).catch(toastError)}>Show the answer</Button>
      {/if}
    {/snippet}
  </Exercise>
{:else}
  <Loading />
{/if}
