<!-- Which of a player's games to learn from. -->
<script lang="ts">
  import type { GameFilter } from '../ipc/generated/GameFilter';
  import type { Speed } from '../ipc/generated/Speed';
  import { SPEEDS } from '../people/wording';
  import Field from '../widgets/Field.svelte';
  import { dateProblem, isEmptySpan } from './dates';

  let { filter = $bindable() }: { filter: GameFilter } = $props();
  const speeds = Object.keys(SPEEDS) as Speed[];
  type End = 'since' | 'until';
  /** A date is judged when the form is sent, and not while it is being typed. */
  const judged = $state({ since: false, until: false });

  function problemOf(name: End) {
    const { since, until, [name]: text } = filter;
    const problem = text ? dateProblem(text) : undefined;
    if (problem || name === 'since' || !since || !until || dateProblem(since)) return problem;
    return isEmptySpan(since, until) ? `${until} is before ${since}.` : undefined;
  }

  /** In place of the web view's bubble, which cannot show in a folded part of a form. */
  function showProblem(event: Event & { currentTarget: HTMLElement }, name: End) {
    event.preventDefault();
    event.currentTarget.closest('details')?.setAttribute('open', '');
    event.currentTarget.focus();
    judged[name] = true;
  }
</script>

{#snippet date(label: string, name: End)}
  <Field {label} error={judged[name] ? problemOf(name) : undefined}>
    <input
      {name}
      {@attach (input) => input.setCustomValidity(problemOf(name) ?? '')}
      oninput={() => (judged[name] = false)}
      oninvalid={(event) => showProblem(event, name)}
      placeholder="Any date"
      title="A year, month or day: 2024, 2024-03 or 2024-03-09"
      bind:value={() => filter[name] ?? '', (text) => (filter[name] = text.trim() || null)}
    />
  </Field>
{/snippet}

<fieldset>
  <legend class="label">Time controls <span class="muted">(none ticked means all)</span></legend>
  <div class="speeds">
    {#each speeds as speed (speed)}
      <label>
        <input type="checkbox" value={speed} bind:group={filter.speeds} />{SPEEDS[speed]}
      </label>
    {/each}
  </div>
</fieldset>
<div class="dates">
  {@render date('From', 'since')}
  {@render date('Until', 'until')}
</div>
<p class="muted">Dates are a year, month or day: 2024, 2024-03 or 2024-03-09.</p>

<style>
  legend span {
    font-weight: 400;
  }
  .speeds {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(112px, 1fr));
  }
  .speeds label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--target);
  }
  .dates {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-3);
  }
</style>
