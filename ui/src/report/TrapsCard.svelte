<script lang="ts">
  import { counted } from '../design/wording';
  import type { Trap } from '../ipc/generated/Trap';
  import BarList from './BarList.svelte';
  import FindingsCard from './FindingsCard.svelte';
  import { chanceRow } from './wording';

  const {
    heading,
    traps,
    onplay,
  }: { traps: readonly Trap[]; heading: string; onplay: (moves: string[]) => void } = $props();
</script>

<FindingsCard
  noun="trap"
  findings={traps}
  title={({ source, played }) => `${source}, and now ${played.text}?`}
  playedLabel="Likely"
  {heading}
  {onplay}
>
  {#snippet figures({ reach, errs, cost, games })}
    <BarList
      most={1}
      rows={[chanceRow('They get here', reach), chanceRow('They then err', errs)]}
    />
    <p class="muted">
      Their errors here cost {Math.round(cost)}% in winning chances. The odds are their model's;
      {games
        ? `they have had this position in ${counted(games, 'game')}`
        : 'the position is new to them'}.
    </p>
  {/snippet}
</FindingsCard>
