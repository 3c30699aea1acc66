<script lang="ts">
  import { sendToDevice } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { toast, toastError } from '../widgets/toasts.svelte';
  import OpenFileButton from './OpenFileButton.svelte';

  const send = () =>
    sendToDevice().then(
      (saved) => saved && toast('Saved. Now open the file on your other device.'),
      toastError,
    );
</script>

<Card title="Your other device">
  <p class="muted">
    One small file carries your work between laptop and phone, by any messenger, cable or cloud
    drive.
  </p>
  <div class="row">
    <Button onclick={send}>Send to my other device</Button>
    <OpenFileButton />
  </div>
</Card>
