<script lang="ts">
  import Grid from '@lucide/svelte/icons/grid-3x3';
  import type { Snippet } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import MicButton from '../listening/MicButton.svelte';
  import type { Listener } from '../listening/listener.svelte';
  import { isPhone } from '../platform/device';
  import { settings } from '../settings/settings.svelte';
  import Button from '../widgets/Button.svelte';
  import Keypad from './Keypad.svelte';
  import type { MoveEntry } from './entry.svelte';

  interface Props {
    entry: Pick<MoveEntry, 'text' | 'submit'>;
    /** Where moves are entered in no other way. */
    offersKeypad: boolean;
    /** Whether the keys may take the height that is left. */
    tall?: boolean;
    listener?: Listener;
    action?: string;
    name?: string;
    label?: string;
    example?: string;
    /** More buttons. */
    children?: Snippet;
  }

  const {
    entry,
    offersKeypad,
    tall = false,
    listener,
    action = 'Move',
    name = 'move',
    label = 'Your move, or a question about the position',
    example,
    children,
  }: Props = $props();
  const narrow = new MediaQuery('max-width: 520px');
  const keypad = $derived(
    offersKeypad &&
      (settings.moveEntry === 'automatic'
        ? isPhone || narrow.current
        : settings.moveEntry === 'keypad'),
  );
  let input: HTMLInputElement;

  $effect(() => {
    if (offersKeypad && !keypad && !document.querySelector('dialog[open]')) input.focus();
  });

  // A move can be typed wherever the focus is.
  function catchTyping({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) {
    const topmost = [...document.querySelectorAll('dialog[open]')].at(-1) ?? null;
    const isFree =
      input.closest('dialog') === topmost &&
      !document.activeElement?.matches('input, select, textarea');
    if (/^[a-z0-9]$/i.test(key) && !ctrlKey && !metaKey && !altKey && isFree) input.focus();
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void entry.submit();
  }
</script>

<svelte:window onkeydown={catchTyping} />

<form onsubmit={submit}>
  <input
    bind:this={input}
    bind:value={() => entry.text, (text) => (entry.text = text)}
    {name}
    aria-label={label}
    placeholder={example ?? (keypad ? 'Your move' : 'Type a move')}
    inputmode={keypad ? 'none' : 'text'}
    enterkeyhint="send"
    autocomplete="off"
    autocapitalize="none"
    autocorrect="off"
    spellcheck="false"
    maxlength="160"
  />
  {#if listener}<MicButton {listener} />{/if}
  {#if offersKeypad}
    <Button
      icon={Grid}
      label="Chess keypad"
      aria-pressed={keypad}
      onclick={() => (settings.moveEntry = keypad ? 'keyboard' : 'keypad')}
    />
  {/if}
  {@render children?.()}
  <Button type="submit" variant={entry.text ? 'primary' : 'plain'}>{action}</Button>
</form>
{#if keypad}
  <Keypad {tall} bind:text={() => entry.text, (text) => (entry.text = text)} />
{/if}

<style>
  form {
    display: flex;
    flex: none;
    gap: var(--space-1);
  }
  form > :global(button) {
    flex: none;
  }
  input {
    font-weight: 550;
  }
  input::placeholder {
    font-weight: 400;
  }
  input:focus-visible {
    outline-offset: -1px;
  }
</style>
