<!-- The rival's model plays the plan's lines in their likely proportions, and a move that leaves the repertoire is stopped. -->
<script lang="ts">
  import { lineParams, sideIn } from '../analysis/address';
  import { counted } from '../design/wording';
  import { startGame } from '../game/start';
  import type { Playable } from '../ipc/generated/Playable';
  import type { Rehearsal } from '../ipc/generated/Rehearsal';
  import { playable, rehearse } from '../ipc/generated/commands';
  import { findRival } from '../people/rivals.svelte';
  import { navigate, route } from '../platform/navigation.svelte';
  import Exercise from '../train/Exercise.svelte';
  import Button from '../widgets/Button.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { toastError } from '../widgets/toasts.svelte';

  const [rival, side] = [Number(route.params.rival), sideIn(route.params)];
  const TONES = { yourMove: 'info', left: 'danger', gap: 'warn', done: 'good' } as const;
  let shown = $state.raw<{ step: Rehearsal; position: Playable }>();
  const tally = $state({ lines: 0, slips: 0 });

  async function play(moves: string[]) {
    const step = await rehearse(rival, side, moves);
    shown = { step, position: await playable(step.line) };
    if (step.state === 'left') tally.slips++;
    else if (step.state !== 'yourMove') tally.lines++;
  }

  play([]).catch(toastError);
</script>

{#if shown}
  {const { step, position } = $derived(shown)}
  {const isOver = $derived(step.state === 'gap' || step.state === 'done')}
  <Exercise
    title="Rehearsal against {findRival(rival)?.name ?? 'your rival'}"
    subtitle="{counted(tally.lines, 'line')} played, {counted(tally.slips, 'slip')}"
    {position}
    {side}
    arrows={step.expected}
    onmove={isOver ? undefined : (uci) => play([...step.line.moves, uci]).catch(toastError)}
  >
    <Notice tone={TONES[step.state]}>{step.text}</Notice>
    <p class="muted" data-testid="line">{position.text}</p>
    {#snippet actions()}
      <Button variant={isOver ? 'primary' : 'plain'} onclick={() => play([]).catch(toastError)}>
        Next line
      </Button>
      <Button
        onclick={() => startGame({ opponent: { kind: 'rival', id: rival }, side, ...step.line })}
      >
        Play on
      </Button>
      {#if step.state === 'gap'}
        <Button
          onclick={() => navigate('repertoire-board', { side, rival, ...lineParams(step.line) })}
        >
          Add an answer
        </Button>
      {/if}
    {/snippet}
  </Exercise>
{:else}
  <Loading />
{/if}
