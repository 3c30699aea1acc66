<!-- Each kind of mistake in the owner's games, over time. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { Trends } from '../ipc/generated/Trends';
  import StatTile from '../report/StatTile.svelte';
  import { capitalised } from '../report/wording';
  import Badge from '../widgets/Badge.svelte';
  import Card from '../widgets/Card.svelte';

  const { trends }: { trends: Trends } = $props();
  const VERDICTS = {
    rarer: { tone: 'good', text: 'Becoming rarer' },
    commoner: { tone: 'danger', text: 'Becoming commoner' },
    unclear: { tone: undefined, text: 'No clear change' },
  } as const;
  const highest = $derived(Math.max(...trends.kinds.flatMap(({ rates }) => rates)));
  const dates = $derived(trends.stretches.join(' to ').split(' to '));
</script>

<Card title="Mistakes in your games">
  {#if trends.kinds.length > 0}
    <p class="muted">
      These are the mistakes in every hundred moves, with the oldest games first{dates[0]
        ? `, from ${dates[0]} to ${dates.at(-1)}`
        : ''}. The verdict compares the newer half of the games with the older half.
    </p>
    <div class="grid" style:--column="240px">
      {#each trends.kinds as { kind, count, rates, direction } (kind)}
        <StatTile>
          <h3>{capitalised(kind)}</h3>
          <div class="row">
            <Badge tone={VERDICTS[direction].tone}>{VERDICTS[direction].text}</Badge><span
              class="muted"
            >
              {counted(count, 'time')}
            </span>
          </div>
          <ol class="plain-list figures">
            {#each rates as rate, index (index)}
              <li title={trends.stretches[index]}>
                {rate.toFixed(1)}<span style:height="{1 + (48 * rate) / highest}px"></span>
              </li>
            {/each}
          </ol>
        </StatTile>
      {/each}
    </div>
  {:else}
    <p class="muted">
      With twenty reviewed games, a chart shows here whether each kind of mistake is becoming rarer.
    </p>
  {/if}
</Card>

<style>
  ol {
    display: flex;
    align-items: end;
    gap: var(--space-1);
    height: 70px;
  }
  li {
    flex: 1;
    font-size: var(--text-xs);
    text-align: center;
  }
  li span {
    display: block;
    border-radius: 3px 3px 0 0;
    background: var(--accent);
  }
</style>
