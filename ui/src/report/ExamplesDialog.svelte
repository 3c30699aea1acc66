<!-- Positions from a player's games, one at a time. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Diagram } from '../ipc/generated/Diagram';
  import Dialog from '../widgets/Dialog.svelte';
  import ExamplePosition from './ExamplePosition.svelte';
  import Pager from './Pager.svelte';

  interface Props {
    title: string;
    diagrams: readonly Diagram[];
    first?: number;
    drill?: boolean;
    onplay: (diagram: Diagram) => void;
    onclose: () => void;
    children?: Snippet;
  }

  const { title, diagrams, first = 0, drill, onplay, onclose, children }: Props = $props();
  let index = $derived(first);
  const diagram = $derived(diagrams[index]);
  const stepTo = (other: number) => diagrams[other] && (() => (index = other));
</script>

<Dialog {title} {onclose}>
  {@render children?.()}
  {#if diagram}
    <Pager
      noun="position"
      status="{index + 1} of {diagrams.length}: {diagram.source}"
      onprevious={stepTo(index - 1)}
      onnext={stepTo(index + 1)}
    />
    {#key index}<ExamplePosition {diagram} {drill} onplay={() => onplay(diagram)} />{/key}
  {/if}
</Dialog>
