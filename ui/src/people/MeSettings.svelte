<!-- Who the account's owner is, and how strong. -->
<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import X from '@lucide/svelte/icons/x';
  import type { Alias } from '../ipc/generated/Alias';
  import { disclaim } from '../ipc/generated/commands';
  import SettingRow from '../widgets/SettingRow.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { knownRivals } from './rivals.svelte';
  import { fetchMyGames } from './claiming';
  import OwnDownloads from './OwnDownloads.svelte';
  import RatingDialog from './RatingDialog.svelte';
  import IdentifyOwner from './IdentifyOwner.svelte';
  import { describeAlias, describeRating } from './wording';

  const { list } = $derived(knownRivals());
  const ORIGINS = {
    set: 'as you set it',
    games: 'from your newest games',
    estimated: 'an estimate from your results',
    assumed: 'assumed until you set it',
  };
  let rating = $state(false);
  let unlinking = $state.raw<Alias | null>(null);
</script>

{#if list}
  {const { me } = $derived(list)}
  <Card title="You">
    <SettingRow label="Rating" hint="{describeRating(me.rating)}, {ORIGINS[me.ratingOrigin]}.">
      <Button label="Set your rating" onclick={() => (rating = true)}>Set</Button>
    </SettingRow>
    {#each me.aliases as alias (describeAlias(alias))}
      <SettingRow label={describeAlias(alias)} hint="Games under this name count as yours.">
        <Button
          variant="quiet"
          icon={X}
          label="Unlink {describeAlias(alias)}"
          onclick={() => (unlinking = alias)}
        />
      </SettingRow>
    {/each}
    <OwnDownloads />
    <div class="row">
      <IdentifyOwner />
      {#if me.aliases.some(({ site }) => site)}
        <Button icon={RefreshCw} onclick={() => fetchMyGames().catch(toastError)}>
          Fetch my new games
        </Button>
      {/if}
    </div>
  </Card>
  {#if rating}<RatingDialog {me} onclose={() => (rating = false)} />{/if}
{/if}

{#if unlinking}
  {const alias = $derived(unlinking)}
  <Confirm
    title="Unlink {describeAlias(alias)}?"
    message="These games stay in your library, but no longer count as yours. A copy of you, or of those who beat you, is trained again without them, or deleted if it has no others."
    action="Unlink"
    onconfirm={() => disclaim(alias).catch(toastError)}
    onclose={() => (unlinking = null)}
  />
{/if}
