<!-- One side's accuracy, in all and by phase, and its grades. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { SideReview } from '../ipc/generated/SideReview';
  import BarList from './BarList.svelte';
  import GradeMark from './GradeMark.svelte';
  import SideName from './SideName.svelte';
  import StatTile from './StatTile.svelte';
  import { GRADES, capitalised } from './wording';

  const { side, score }: { side: PlayerSide; score: SideReview } = $props();
  const phases = $derived(
    score.phases.map(({ phase, accuracy, moves }) => ({
      label: capitalised(phase),
      value: accuracy,
      text: `${Math.round(accuracy)}%`,
      note: counted(moves, 'move'),
    })),
  );
</script>

<StatTile>
  <div class="top">
    {#if score.accuracy !== null}
      <div class="ring figures" style:--filled="{score.accuracy}%">
        {Math.round(score.accuracy)}%
      </div>
    {/if}
    <div class="grow">
      <SideName {side} name={score.name} />
      <p class="muted">
        {score.moves ? `Accuracy over ${counted(score.moves, 'move')}` : 'Made no move'}
      </p>
    </div>
  </div>
  <BarList rows={phases} most={100} />
  <ul class="row plain-list">
    {#each score.grades.filter(([, count]) => count > 0) as [grade, count] (grade)}
      <li><GradeMark {grade} />{GRADES[grade].name} <strong>{count}</strong></li>
    {/each}
  </ul>
  {#if score.departure}<p class="muted">{score.departure.text}</p>{/if}
</StatTile>

<style>
  .top {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }
  .ring {
    display: grid;
    flex: none;
    place-items: center;
    width: 64px;
    height: 64px;
    border-radius: 50%;
    background:
      radial-gradient(closest-side, var(--bg) 78%, transparent 81%),
      conic-gradient(var(--accent) var(--filled), var(--border) 0);
    font-weight: 680;
  }
  ul {
    column-gap: var(--space-3);
  }
  li {
    display: flex;
    align-items: center;
    gap: 5px;
    font-size: var(--text-sm);
  }
</style>
