<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Rating } from '../ipc/generated/Rating';
  import { describePool } from '../people/wording';

  interface Props {
    name: string;
    about: string;
    rating?: Rating;
    chosen: boolean;
    onchoose: () => void;
    children?: Snippet;
  }

  const { name, about, rating, chosen, onchoose, children }: Props = $props();
</script>

<div class={['option', { chosen }]}>
  <label>
    <input type="radio" name="opponent" checked={chosen} onchange={onchoose} />
    <span class="grow">
      <strong>{name}</strong><span class="muted">{about}</span>
    </span>
    {#if rating}<span class="scaled">
        <span class="rating figures">{rating.value}</span><span class="muted">
          {describePool(rating.pool)}
        </span>
      </span>{/if}
  </label>
  {@render children?.()}
</div>

<style>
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
  input {
    flex: none;
  }
  strong {
    font-weight: 600;
  }
  strong,
  .muted {
    display: block;
  }
  .scaled {
    display: flex;
    flex-direction: column;
    align-items: end;
    white-space: nowrap;
  }
  .rating {
    font-size: var(--text-lg);
    font-weight: 650;
  }
</style>
