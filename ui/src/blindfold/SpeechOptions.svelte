<script lang="ts">
  import ListeningOptions from '../listening/ListeningOptions.svelte';
  import { settings } from '../settings/settings.svelte';
  import { NO_VOICE, lookForVoice, say, voice } from '../voice/voice.svelte';
  import Field from '../widgets/Field.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import Switch from '../widgets/Switch.svelte';

  void lookForVoice();
</script>

<Switch
  label="Say at once why a move is illegal"
  hint="The reason can give away a piece."
  bind:checked={settings.explainIllegalMoves}
/>
<Segmented
  label="Speak moves"
  bind:value={settings.speech}
  options={[
    { value: 'blindfold', label: 'Blindfold' },
    { value: 'always', label: 'Always' },
    { value: 'never', label: 'Never' },
  ]}
/>
{#if voice.missing}
  <Notice>
    {NO_VOICE} Install a voice in the system's settings (on Linux, speech-dispatcher).
  </Notice>
{:else if settings.speech !== 'never'}
  <Field label="Speaking rate: {settings.speechRate.toFixed(1)}×">
    <input
      type="range"
      min="0.5"
      max="2"
      step="0.1"
      bind:value={settings.speechRate}
      onchange={() => say('Knight takes E5, check.')}
    />
  </Field>
{/if}
<ListeningOptions />
