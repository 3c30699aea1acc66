<!-- A ranked list of a rival's errors, one on the board at a time. -->
<script lang="ts" generics="T extends { diagram: Diagram; moves: string[] }">
  import type { Snippet } from 'svelte';
  import { opposite } from '../board/squares';
  import type { Diagram } from '../ipc/generated/Diagram';
  import Card from '../widgets/Card.svelte';
  import ExamplePosition from './ExamplePosition.svelte';
  import Pager from './Pager.svelte';
  import { capitalised } from './wording';

  interface Props {
    heading: string;
    noun: string;
    findings: readonly T[];

    title: (diagram: Diagram) => string;
    playedLabel?: string;
    onplay: (moves: string[]) => void;
    figures: Snippet<[T]>;
  }

  const {
    heading: cardTitle,
    noun,
    findings,
    title,
    playedLabel,
    onplay,
    figures,
  }: Props = $props();
  let index = $state(0);
  const finding = $derived(findings[index]);
  const stepTo = (other: number) => findings[other] && (() => (index = other));
</script>

{#if finding}
  {const { diagram, moves } = $derived(finding)}
  <Card title={cardTitle}>
    <Pager
      {noun}
      status="{capitalised(noun)} {index + 1} of {findings.length}"
      onprevious={stepTo(index - 1)}
      onnext={stepTo(index + 1)}
    />
    <ExamplePosition
      {diagram}
      orientation={opposite(diagram.side)}
      retry={false}
      {playedLabel}
      onplay={() => onplay(moves)}
    >
      {#snippet heading()}<h3>{title(diagram)}</h3>{/snippet}
      {@render figures(finding)}
    </ExamplePosition>
  </Card>
{/if}
