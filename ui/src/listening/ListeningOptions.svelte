<!-- How the app listens, and the speech model that it needs for that. -->
<script lang="ts">
  import * as core from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import { isPhone } from '../platform/device';
  import { settings } from '../settings/settings.svelte';
  import Button from '../widgets/Button.svelte';
  import Notice from '../widgets/Notice.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { lookUpModel, model } from './model.svelte';

  const task = new Task();
  let percent = $state<number>();

  $effect(() => core.onSpeechDownload((progress) => (percent = progress.percent)));
  lookUpModel().catch(toastError);

  const obtain = (work: () => Promise<boolean>) =>
    task.run(async () => {
      const hasOne = await work().finally(() => (percent = undefined));
      await lookUpModel();
      if (hasOne && settings.listening === 'off') settings.listening = 'handsFree';
    });

  const download = () => obtain(() => ((percent = 0), core.downloadSpeechModel()));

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
{:else if percent !== undefined}
  <p>Downloading the speech model: {percent}%</p>
  <ProgressBar label="Speech model" fraction={percent / 100} />
  <div><Button onclick={() => core.stopSpeechDownload()}>Stop</Button></div>
{:else if model.known}
  <p>
    To hear your moves, CopyChess needs OpenAI's speech model whisper-tiny: {model.known.megabytes} MB,
    once, from their page on Hugging Face. It then listens on this device, offline. No sound is stored
    or sent.
  </p>
  <div class="row">
    <Button variant="primary" onclick={download}>Download the speech model</Button>
    {#if !isPhone}
      <Button onclick={() => obtain(core.pickSpeechFolder)}>I have it: choose a folder</Button>
    {/if}
  </div>
{/if}
{#if task.error}<Notice tone="danger">{task.error.message}</Notice>{/if}
