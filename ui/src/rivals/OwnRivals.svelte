<!-- A copy of oneself, or one's nemesis, in one press. -->
<script lang="ts">
  import Skull from '@lucide/svelte/icons/skull';
  import UserRound from '@lucide/svelte/icons/user-round';
  import { mayReach } from '../accounts/contact.svelte';
  import type { Alias } from '../ipc/generated/Alias';
  import { copyMe } from '../ipc/generated/commands';
  import IdentifyOwner from '../people/IdentifyOwner.svelte';
  import { describeAlias } from '../people/wording';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { toastError } from '../widgets/toasts.svelte';

  const { aliases }: { aliases: Alias[] } = $props();

  async function train(beatenBy: boolean) {
    if (await mayReach(aliases.map(({ site }) => site))) await copyMe(beatenBy);
  }
</script>

<Card title="From your own games">
  {#if aliases.length > 0}
    <p class="muted">You are {aliases.map(describeAlias).join(' and ')}.</p>
    <div class="row">
      <Button icon={UserRound} onclick={() => train(false).catch(toastError)}>Copy me</Button>
      <Button icon={Skull} onclick={() => train(true).catch(toastError)}>
        Copy those who beat me
      </Button>
    </div>
  {:else}
    <p class="muted">Say who you are, to play a copy of yourself or of those who beat you.</p>
    <div class="row"><IdentifyOwner /></div>
  {/if}
</Card>
