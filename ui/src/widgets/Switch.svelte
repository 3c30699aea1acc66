<script lang="ts">
  interface Props {
    label: string;
    hint?: string;
    checked: boolean;
  }

  let { label, hint, checked = $bindable() }: Props = $props();
</script>

<label>
  <span class="grow">
    {label}
    {#if hint}<span class="muted">{hint}</span>{/if}
  </span>
  <input type="checkbox" role="switch" bind:checked />
</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    min-height: var(--target);
    cursor: pointer;
  }
  .muted {
    display: block;
  }
  input[type='checkbox'] {
    flex: none;
    width: 44px;
    height: 26px;
    border-radius: 13px;
    appearance: none;
    background: radial-gradient(circle, var(--surface) 9.5px, transparent 10.5px) left / 26px 26px
      no-repeat var(--border-strong);
    cursor: inherit;
    transition: background var(--quick);
  }
  input[type='checkbox']:checked {
    background-color: var(--accent);
    background-position: right;
  }
</style>
