<!-- The endings with mistakes, by kind. Those that were lost or spoiled can be played out. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import { startGame } from '../game/start';
  import type { EndingScore } from '../ipc/generated/EndingScore';
  import OpponentSelect from '../opponents/OpponentSelect.svelte';
  import { OpponentChoice } from '../opponents/choice.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import SettingRow from '../widgets/SettingRow.svelte';
  import ExamplesDialog from './ExamplesDialog.svelte';

  const { endings }: { endings: readonly EndingScore[] } = $props();
  const choice = new OpponentChoice(() => null);
  let opened = $state.raw<EndingScore>();
</script>

<Card title="Endings" data-report="endings">
  {#each endings as ending (ending.name)}
    <SettingRow
      label={ending.name}
      hint="{counted(ending.mistakes, 'mistake')} in {counted(ending.games, 'game')}"
    >
      {#if ending.spoiled.length > 0}
        <Button label="Play out: {ending.name}" onclick={() => (opened = ending)}>Play out</Button>
      {/if}
    </SettingRow>
  {/each}
</Card>

{#if opened}
  <ExamplesDialog
    title={opened.name}
    diagrams={opened.spoiled}
    onplay={({ fen, side }) => startGame({ opponent: choice.id, side, fen })}
    onclose={() => (opened = undefined)}
  >
    <div class="row">Play against <OpponentSelect {choice} label="Opponent" /></div>
  </ExamplesDialog>
{/if}
