<!-- A field for a move in any position, and what came of one that could not be played. -->
<script lang="ts">
  import ListenerNotice from '../listening/ListenerNotice.svelte';
  import { Listener } from '../listening/listener.svelte';
  import Button from '../widgets/Button.svelte';
  import MoveInput from './MoveInput.svelte';
  import { TypedMoveEntry } from './typing.svelte';

  interface Props {
    fen: string;
    onmove: (uci: string) => unknown;
    offersKeypad?: boolean;
    isMarked?: boolean;
  }

  const { fen, onmove, offersKeypad = false, isMarked = false }: Props = $props();
  const typing = new TypedMoveEntry(
    () => fen,
    (uci) => onmove(uci),
  );
  // svelte-ignore state_referenced_locally (they do not change while it is shown)
  const listener = offersKeypad
    ? new Listener({
        topic: () => ({ kind: 'moveIn', fen }),
        onwords: (text) => ((typing.text = text), typing.submit()),
        isMarked,
      })
    : undefined;
  const position = $derived(fen);

  $effect.pre(() => {
    void position;
    typing.reading = undefined;
  });
</script>

{#if typing.reading?.kind === 'refused'}
  <p class="muted" role="alert">{typing.reading.why}</p>
{:else if typing.reading?.kind === 'unsure'}
  <div class="row">
    <p class="muted">Did you mean</p>
    {#each typing.reading.choices as { uci, san } (uci)}
      <Button onclick={() => typing.choose(uci)}>{san}</Button>
    {/each}
  </div>
{/if}
{#if listener}<ListenerNotice {listener} />{/if}
<MoveInput entry={typing} {offersKeypad} {listener} name="board-move" label="A move" />
