<!-- The lines for one game, likeliest first. One with a slip comes again at the end. -->
<script lang="ts">
  import { sideIn } from '../analysis/address';
  import { personIn } from '../opponents/address';
  import { counted } from '../design/wording';
  import type { Playable } from '../ipc/generated/Playable';
  import type { Recital } from '../ipc/generated/Recital';
  import type { Revision } from '../ipc/generated/Revision';
  import { markRevised, playable, recite, reviseAfresh, revision } from '../ipc/generated/commands';
  import { href } from '../platform/address';
  import { route } from '../platform/navigation.svelte';
  import Exercise from '../train/Exercise.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { messageOf, toastError } from '../widgets/toasts.svelte';
  import SparButtons from './SparButtons.svelte';

  const [person, side] = [
    personIn(route.params) ?? ({ kind: 'rival', id: 0 } as const),
    sideIn(route.params),
  ];

  let all = $state.raw<Revision>();
  let left = $state.raw<string[][]>([]);
  let shown = $state.raw<{ line: string[]; step: Recital; position: Playable }>();
  let hasSlipped = $state(false);
  let problem = $state<string>();

  async function play(line: string[], plies: number, tried: string | null) {
    const step = await recite(side, line, plies, tried);
    hasSlipped ||= step.expected !== null;
    if (step.isDone && !hasSlipped) await markRevised(person, side, line);
    if (step.isDone) left = [...left.slice(1), ...(hasSlipped ? [line] : [])];
    shown = { line, step, position: await playable(step.line) };
  }

  async function next() {
    hasSlipped = false;
    if (left[0]) await play(left[0], 0, null);
    else shown = undefined;
  }

  async function start() {
    const found = await revision(person, side);
    left = found.left;
    await next();
    all = found;
  }
  start().catch((error) => (problem = messageOf(error)));
</script>

{#if all && shown}
  {const { line, step, position } = $derived(shown)}
  <Exercise
    title="Revising"
    subtitle="{all.lines - left.length} of {counted(all.lines, 'line')} right"
    {position}
    {side}
    arrows={step.expected ? [step.expected] : []}
    onmove={step.isDone
      ? undefined
      : (uci) => play(line, step.line.moves.length, uci).catch(toastError)}
  >
    <Notice tone={step.expected ? 'danger' : step.isDone && !hasSlipped ? 'good' : 'info'}>
      {step.text}
      {#if step.isDone && hasSlipped}It will come again.{/if}
    </Notice>
    <p class="muted" data-testid="line">{position.text}</p>
    {#snippet actions()}
      {#if step.isDone}
        <Button variant="primary" onclick={() => next().catch(toastError)}>
          {left.length > 0 ? 'Next line' : 'Finish'}
        </Button>
        <SparButtons {person} {side} line={step.line} />
      {/if}
    {/snippet}
  </Exercise>
{:else}
  <Page title="Revising" back>
    {#if problem}
      <Notice tone="danger">{problem}</Notice>
    {:else if !all}
      <Loading />
    {:else if all.lines === 0}
      <Card>
        <p>
          There is nothing to revise until <a href={href('repertoire')}>your repertoire</a> has lines
          that they are likely to play.
        </p>
      </Card>
    {:else}
      <Card title="You know your {counted(all.lines, 'line')}">
        <p>Now play on against their copy, from the end of the likeliest one.</p>
        <div class="row">
          <SparButtons {person} {side} line={{ moves: all.likeliest }} isMain />
          <Button
            variant="quiet"
            onclick={() => reviseAfresh(person, side).then(start).catch(toastError)}
          >
            Revise them again
          </Button>
        </div>
      </Card>
    {/if}
  </Page>
{/if}
