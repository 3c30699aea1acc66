<!-- How often a model finds its player's move in games that it had not seen. -->
<script lang="ts">
  import { counted, percent } from '../design/wording';
  import type { Likeness } from '../ipc/generated/Likeness';
  import type { ModelSummary } from '../ipc/generated/ModelSummary';
  import type { Share } from '../ipc/generated/Share';
  import Card from '../widgets/Card.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { errorsLine, interval, likenessLine, verdict } from './likeness';

  const { model, likeness }: { model: ModelSummary; likeness: Likeness } = $props();
  const parts = $derived(
    [
      { name: 'All moves', ...likeness.all },
      { name: 'First five moves', ...likeness.opening },
      { name: 'Later moves', ...likeness.later },
    ].filter(({ positions }) => positions > 0),
  );
</script>

{#snippet bar(label: string, share: Share, colour: string)}
  <div>
    <p class="row figures">
      <span class="grow muted">{label}</span>
      <strong>{percent(share.value)}</strong>
      <span class="muted">{interval(share)}</span>
    </p>
    <div class="track" aria-hidden="true">
      <span class="value" style:width="{share.value * 100}%" style:background={colour}></span>
      <span class="range" style:left="{share.low * 100}%" style:right="{100 - share.high * 100}%"
      ></span>
    </div>
  </div>
{/snippet}

<Card title="Likeness">
  <p>
    <strong>{likenessLine(model)}.</strong>
    {#if parts.length > 0}{verdict(likeness.all.gain)}{/if}
  </p>
  {#if parts.length > 0}
    <div class="parts">
      {#each parts as part (part.name)}
        <div class="stack part">
          <h3>{part.name} <span class="muted figures">{counted(part.positions, 'move')}</span></h3>
          {@render bar('This model', part.model, 'var(--accent)')}
          {@render bar('Typical player', part.generic, 'var(--border-strong)')}
        </div>
      {/each}
    </div>
    {#if likeness.errors}<p>{errorsLine(likeness.errors)}</p>{/if}
    <p class="muted">
      Measured on their newest {counted(likeness.games, 'game')}, before the model learned from
      them. The ranges are 95% intervals.
    </p>
  {/if}
  {#if likeness.leansOnBase}
    <Notice>
      These games had little to teach beyond the openings. After those, only a few traits of style
      set it apart from others of its rating. More games will make it more like the player.
    </Notice>
  {/if}
</Card>

<style>
  .parts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(240px, 1fr));
    gap: var(--space-3);
  }
  .part {
    --gap: var(--space-2);
    padding: var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  h3 span {
    font-weight: 400;
  }
  .track {
    position: relative;
    height: 10px;
    border-radius: 5px;
    background: var(--surface-2);
  }
  .value {
    display: block;
    height: 100%;
    border-radius: inherit;
  }
  .range {
    position: absolute;
    top: 4px;
    height: 2px;
    background: var(--text);
  }
</style>
