<!-- What came of the player's last words, and the one question that is open. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { openQuestion } from '../game/announcements';
  import type { GameSession } from '../game/session.svelte';
  import type { GameView } from '../ipc/generated/GameView';
  import * as core from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import YesOrNo from '../widgets/YesOrNo.svelte';
  import type { MoveEntry } from './entry.svelte';

  const { session, view, entry }: { session: GameSession; view: GameView; entry: MoveEntry } =
    $props();
  const outcome = $derived(entry.outcome);
  const question = $derived(view.question);

  function focusFirstChoice(line: HTMLElement) {
    const typist = document.activeElement;
    line.querySelector('button')?.focus();
    return () => typist instanceof HTMLInputElement && typist.focus();
  }
</script>

{#if entry.words}
  <div class={['line', outcome?.kind]}>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long answer scrolls) -->
    <p class="grow words" tabindex="0">{entry.words}</p>
    {#if outcome?.kind === 'illegal' && !entry.explained}
      <Button variant="quiet" onclick={() => entry.explain()}>Why?</Button>
    {:else}
      <Button variant="quiet" icon={X} label="Dismiss" onclick={() => entry.dismiss()} />
    {/if}
  </div>
{/if}
{#if question?.kind === 'whichMove'}
  <div class="line choices" {@attach focusFirstChoice}>
    <p>Did you mean</p>
    {#each question.choices as { uci, san } (uci)}
      <Button onclick={() => session.act(core.playMove(uci))}>{san}</Button>
    {/each}
    <Button variant="quiet" icon={X} label="None of these" onclick={() => entry.send('no')} />
  </div>
{:else if question}
  <YesOrNo
    label={question.kind === 'resign' ? 'Resigning' : 'What was heard'}
    onanswer={(yes) => entry.send(yes ? 'yes' : 'no')}
  >
    {openQuestion(view)}
  </YesOrNo>
{:else if view.drawOffered}
  <YesOrNo
    label="Draw offer"
    yes="Accept"
    no="Decline"
    onanswer={(yes) => session.act(core.answerDraw(yes))}
  >
    {openQuestion(view)}
  </YesOrNo>
{/if}

<style>
  .line {
    display: flex;
    align-items: center;
    gap: 0 var(--space-2);
    padding-left: var(--space-3);
    border-radius: var(--radius);
    background: var(--info-soft);
    font-size: var(--text-sm);
    line-height: 1.3;
  }
  .line > :global(button) {
    flex: none;
  }
  .choices {
    flex-wrap: wrap;
  }
  p {
    padding: var(--space-1) 0;
  }
  .words {
    max-height: min(5.8em, 18vh);
    overflow-y: auto;
  }
  .illegal,
  .notUnderstood {
    background: var(--danger-soft);
  }
</style>
