<script lang="ts">
  import AccountSettings from '../accounts/AccountSettings.svelte';
  import BlindfoldOptions from '../blindfold/BlindfoldOptions.svelte';
  import SpeechOptions from '../blindfold/SpeechOptions.svelte';
  import Board from '../board/Board.svelte';
  import TablebasesSetting from '../report/TablebasesSetting.svelte';
  import EngineSetting from '../opponents/EngineSetting.svelte';
  import MeSettings from '../people/MeSettings.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import { isPhone } from '../platform/device';
  import RivalSettings from '../rivals/RivalSettings.svelte';
  import { settings } from '../settings/settings.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Page from '../widgets/Page.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import Switch from '../widgets/Switch.svelte';

  const SAMPLE = 'r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3';
</script>

<Page title="Settings">
  <Card title="Appearance">
    <div class="appearance">
      <div class="stack">
        <Segmented
          label="Theme"
          bind:value={settings.theme}
          options={[
            { value: 'system', label: 'System' },
            { value: 'light', label: 'Light' },
            { value: 'dark', label: 'Dark' },
          ]}
        />
        <Segmented
          label="Board"
          bind:value={settings.boardTheme}
          options={[
            { value: 'sage', label: 'Sage' },
            { value: 'walnut', label: 'Walnut' },
            { value: 'slate', label: 'Slate' },
            { value: 'plum', label: 'Plum' },
          ]}
        />
        <Switch label="Coordinates" bind:checked={settings.coordinates} />
      </div>
      <div class="sample"><Board fen={SAMPLE} lastMove="f1b5" label="Sample board" /></div>
    </div>
  </Card>
  <Card title="Play">
    <Switch
      label="Instant replies"
      hint="Opponents move at once, without the time a person would take."
      bind:checked={settings.instantReplies}
    />
    <Switch label="Legal-move dots" bind:checked={settings.legalMoveDots} />
    <Switch
      label="Premoves"
      hint="Choose your move while the opponent thinks."
      bind:checked={settings.premoves}
    />
    <Switch
      label="Live grades"
      hint="Grades each of your moves as you play, unless blindfold."
      bind:checked={settings.liveGrades}
    />
    <Switch label="Sounds" bind:checked={settings.sounds} />
    {#if isPhone}<Switch label="Haptics" bind:checked={settings.haptics} />{:else}<EngineSetting
      /><TablebasesSetting />{/if}
  </Card>
  <Card title="Blindfold and speech">
    <BlindfoldOptions />
    <SpeechOptions />
  </Card>
  <MeSettings />
  <RivalSettings />
  <AccountSettings />
  <Card title="About">
    <p>
      Your games, models and accounts stay on this device. CopyChess goes online only for the
      downloads that you ask for, and to look up a name or username that you type in a search for
      people.
    </p>
    <div><Button onclick={() => navigate('licences')}>Licences</Button></div>
  </Card>
</Page>

<style>
  .appearance {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-5);
  }
  .stack {
    flex: 1 1 260px;
  }
  .sample {
    width: 208px;
  }
</style>
