<script lang="ts">
  import UserPlus from '@lucide/svelte/icons/user-plus';
  import { settings } from '../settings/settings.svelte';
  import { navigate } from '../shell/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import { rivalIdOf, type OpponentChoice } from './opponents.svelte';

  const { choice }: { choice: OpponentChoice } = $props();
</script>

{#snippet option(id: number | null, name: string, detail: string, rating: number)}
  <label>
    <input
      type="radio"
      name="opponent"
      checked={choice.rivalId === id}
      onchange={() => (choice.rivalId = id)}
    />
    <span class="grow">
      <strong class="ellipsis">{name}</strong><span class="muted">{detail}</span>
    </span>
    <span class="rating figures">{rating}</span>
  </label>
{/snippet}

<div class="stack" role="radiogroup" aria-label="Opponent">
  <div class={['option', { chosen: choice.rivalId === null }]}>
    {@render option(null, 'Typical player', 'Human-like, any rating', settings.opponentRating)}
    <input
      type="range"
      aria-label="Rating"
      min="600"
      max="2600"
      step="50"
      bind:value={settings.opponentRating}
      oninput={() => (choice.rivalId = null)}
    />
  </div>
  {#each choice.rivals as { id, name, rating, games } (rivalIdOf(id))}
    <div class={['option', { chosen: choice.rivalId === rivalIdOf(id) }]}>
      {@render option(rivalIdOf(id), name, `Model of ${games} games`, rating)}
    </div>
  {/each}
</div>
{#if choice.rivals.length === 0}
  <p class="muted">
    To practise against someone you know, train a model on their games. You can play while it
    learns.
  </p>
{/if}
<Button icon={UserPlus} onclick={() => navigate('rivals')}>Train a rival</Button>

<style>
  .stack {
    --gap: var(--space-2);
  }
  .option {
    padding: 0 var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  .chosen {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  label {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-2) 0;
    cursor: pointer;
  }
  strong,
  input[type='range'] {
    display: block;
    font-weight: 600;
  }
  label .muted {
    display: block;
  }
  .rating {
    font-size: var(--text-lg);
    font-weight: 650;
  }
</style>
