<!-- How the app listens, and the speech model that it needs for that. -->
<script lang="ts">
  import * as core from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import JobRow from '../jobs/JobRow.svelte';
  import { jobsOfKind } from '../people/rivals.svelte';
  import { isPhone } from '../platform/device';
  import { settings } from '../settings/settings.svelte';
  import Button from '../widgets/Button.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { lookUpModel, model, useNewModel } from './model.svelte';

  const task = new Task();
  const [job] = $derived(jobsOfKind('speech-model'));

  lookUpModel().catch(toastError);

  const download = () => task.run(core.downloadSpeechModel);
  const choose = () => task.run(() => core.pickSpeechFolder().then(useNewModel));
  const remove = () =>
    task.run(async () => {
      settings.listening = 'off';
      await core.removeSpeechModel();
      await lookUpModel();
    });
</script>

{#if model.known?.folder}
  <Segmented
    label="Listen for my moves"
    bind:value={settings.listening}
    options={[
      { value: 'off', label: 'Off' },
      { value: 'push', label: 'Push to talk' },
      { value: 'handsFree', label: 'Hands free' },
    ]}
  />
  <p class="muted">
    Say “knight to f3”, “bishop takes echo five” or “castle kingside”. Also: repeat, read the moves,
    clock, where are my knights, what is on e5, take back, offer a draw, resign.
  </p>
  <div><Button onclick={remove}>Remove the speech model</Button></div>
{:else if job}
  <JobRow {job} />
{:else if model.known}
  <p>
    To hear your moves, CopyChess needs OpenAI's speech model whisper-tiny: {model.known.megabytes} MB,
    once, from their page on Hugging Face. It then listens on this device, offline. No sound is stored
    or sent.
  </p>
  <div class="row">
    <Button variant="primary" onclick={download}>Download the speech model</Button>
    {#if !isPhone}
      <Button onclick={choose}>I have it: choose a folder</Button>
    {/if}
  </div>
{/if}
{#if task.error}<Notice tone="danger">{task.error.message}</Notice>{/if}
