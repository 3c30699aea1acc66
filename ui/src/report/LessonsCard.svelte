<!-- The things to work on, each with positions to drill. -->
<script lang="ts">
  import type { Diagram } from '../ipc/generated/Diagram';
  import type { Lesson } from '../ipc/generated/Lesson';
  import Badge from '../widgets/Badge.svelte';
  import Card from '../widgets/Card.svelte';
  import DiagramBoard from './DiagramBoard.svelte';
  import ExamplesDialog from './ExamplesDialog.svelte';
  import StatTile from './StatTile.svelte';

  const {
    title,
    lessons,
    onplay,
  }: { title: string; lessons: readonly Lesson[]; onplay: (diagram: Diagram) => void } = $props();
  let opened = $state.raw<{ lesson: Lesson; first: number }>();
</script>

<Card {title}>
  <div class="row">
    {#each lessons as lesson, number (lesson.title)}
      <StatTile>
        <h3>{number + 1}. {lesson.title}</h3>
        {#if lesson.cost >= 1}<div>
            <Badge tone="warn">About {Math.round(lesson.cost)} Elo</Badge>
          </div>{/if}
        <p class="muted grow">{lesson.reason}</p>
        <div class="drills">
          {#each lesson.drills as diagram, first (first)}
            <button
              aria-label="Drill {first + 1}: {lesson.title}"
              onclick={() => (opened = { lesson, first })}
            >
              <DiagramBoard {diagram} bare />
              <span>Drill {first + 1}</span>
            </button>
          {/each}
        </div>
      </StatTile>
    {/each}
  </div>
</Card>

{#if opened}
  <ExamplesDialog
    title={opened.lesson.title}
    diagrams={opened.lesson.drills}
    first={opened.first}
    drill
    {onplay}
    onclose={() => (opened = undefined)}
  />
{/if}

<style>
  .drills {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 160px));
    gap: var(--space-2);
  }
  span {
    color: var(--accent);
    font-size: var(--text-sm);
    font-weight: 550;
  }
</style>
