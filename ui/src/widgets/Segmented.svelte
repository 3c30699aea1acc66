<!-- One choice among a few, all in view. -->
<script lang="ts" generics="T">
  interface Props {
    label: string;
    hideLabel?: boolean;
    options: readonly { value: T; label: string }[];
    value: T;
  }

  let { label, hideLabel = false, options, value = $bindable() }: Props = $props();
  const name = $props.id();
</script>

<fieldset>
  <legend class={hideLabel ? 'visually-hidden' : 'label'}>{label}</legend>
  <div>
    {#each options as option (option.label)}
      <label>
        <input
          type="radio"
          {name}
          checked={option.value === value}
          onchange={() => (value = option.value)}
        />
        <span>{option.label}</span>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  .label {
    margin-bottom: var(--space-1);
  }
  div {
    display: flex;
    flex-wrap: wrap;
    border-radius: var(--radius);
    background: var(--surface-2);
  }
  label {
    position: relative;
    flex: 1 1 auto;
    min-width: var(--target);
    padding: 3px;
  }
  input[type='radio'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
  span {
    display: grid;
    place-items: center;
    min-height: calc(var(--target) - 6px);
    padding: 0 var(--space-2);
    border-radius: calc(var(--radius) - 3px);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 550;
    white-space: nowrap;
  }
  input:checked + span {
    background: var(--surface);
    box-shadow: inset 0 0 0 1.5px var(--accent);
    color: var(--accent);
  }
  input:focus-visible + span {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
</style>
