<!-- What new reference games have brought, until it is dismissed. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { dismissNews } from '../ipc/generated/commands';
  import { knownRivals } from '../people/rivals.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { toastError } from '../widgets/toasts.svelte';

  const news = $derived(knownRivals().list?.news ?? []);
</script>

{#if news.length > 0}
  <Card title="New games">
    {#snippet actions()}
      <Button
        variant="quiet"
        icon={X}
        label="Dismiss the news"
        onclick={() => dismissNews().catch(toastError)}
      />
    {/snippet}
    {#each news as sentence, index (index)}<p>{sentence}</p>{/each}
  </Card>
{/if}
