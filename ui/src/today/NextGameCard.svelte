<!-- The next game, from the pairing to its review. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import X from '@lucide/svelte/icons/x';
  import { opposite, sideName } from '../board/squares';
  import { counted } from '../design/wording';
  import type { NextGame } from '../ipc/generated/NextGame';
  import { nextGame, revision, setNextGame } from '../ipc/generated/commands';
  import { findRival, knownRivals } from '../people/rivals.svelte';
  import { href } from '../platform/address';
  import { navigate, replaceAddress, route } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import Notice from '../widgets/Notice.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import PairingDialog from './PairingDialog.svelte';
  import { SAMPLE_PLAN } from './sample';

  const { onchange }: { onchange: () => void } = $props();

  let changes = $state(0);
  /** A rival who has just been chosen on another screen. */
  let chosen = $state(route.params.rival ? Number(route.params.rival) : undefined);
  let isPairing = $state(route.params.rival !== undefined);
  if (route.params.rival) replaceAddress('today');

  const found = new LiveQuery(() => (void changes, nextGame()));
  const next = $derived(found.value);
  const rival = $derived(next && findRival(next.rival));
  const isReady = $derived(!!rival?.model && next?.game === null);
  const lines = new LiveQuery(() =>
    next && isReady ? revision({ kind: 'rival', id: next.rival }, next.side) : undefined,
  );
  const hasRivals = $derived(knownRivals().list?.rivals.some(({ own }) => !own));

  /** After a game, the same event's next round, with the other colour. */
  const first: Partial<NextGame> = $derived({
    ...next,
    ...(next &&
      next.game !== null && {
        side: opposite(next.side),
        round: next.round.replace(/^\d+$/, (round) => String(Number(round) + 1)),
      }),
    ...(chosen !== undefined && { rival: chosen }),
  });
  const pair = () => (hasRivals ? (isPairing = true) : navigate('add-rival', { next: 1 }));

  function changed() {
    [isPairing, chosen] = [false, undefined];
    changes++;
    onchange();
  }
</script>

{#if found.error}
  <Notice tone="danger">{found.error}</Notice>
{:else if next && rival}
  {const { side, event, round, game } = $derived(next)}
  <Card title={game === null ? 'Your next game' : 'Your last game'} data-today="game">
    {#snippet actions()}
      {#if game === null}<Button
          variant="quiet"
          icon={Pencil}
          label="Change the next game"
          onclick={pair}
        />{/if}
      <Button
        variant="quiet"
        icon={X}
        label="Forget this pairing"
        onclick={() => setNextGame(null).then(changed, toastError)}
      />
    {/snippet}
    <div>
      <p class="pairing">
        {sideName(side)} against <a href={href('rival', { id: rival.id })}>{rival.name}</a>
      </p>
      <p class="muted">{[event, round && `round ${round}`].filter(Boolean).join(', ')}</p>
    </div>
    {#if game !== null}
      <div class="row">
        <Button variant="primary" onclick={pair}>Next round</Button>
        <Button onclick={() => navigate('game', { id: game })}>Review</Button>
      </div>
    {:else}
      {#if lines.value?.lines}
        {const [all, left] = $derived([lines.value.lines, lines.value.left.length])}
        <p>
          {left > 0
            ? `${left < all ? `${left} of ` : ''}${counted(all, 'line')} to revise.`
            : `You know your ${counted(all, 'line')}.`}
        </p>
        <ProgressBar label="Lines revised" fraction={1 - left / all} />
      {:else if lines.value}
        <p class="muted">
          There is nothing to revise until <a href={href('repertoire')}>your repertoire</a> has
          lines as {sideName(side)}.
        </p>
      {/if}
      <div class="row">
        <Button
          variant="primary"
          disabled={!isReady}
          onclick={() => navigate('plan', { rival: rival.id, side })}
        >
          Read the brief
        </Button>
        {#if lines.value?.lines}<Button
            onclick={() => navigate('revise', { rival: rival.id, side })}
          >
            Revise
          </Button>{/if}
        <Button onclick={() => navigate('scoresheet', { next: 1 })}>Enter the game</Button>
      </div>
    {/if}
  </Card>
{:else if next === null}
  <Card title="Whom do you play next?">
    <p class="muted">
      Give the pairing, and you get a brief on them, your lines to revise, and a copy of them to
      spar with.
    </p>
    <div class="row">
      <Button variant="primary" onclick={pair}>Set the next game</Button>
      {#if !hasRivals}<Button onclick={() => navigate('plan', SAMPLE_PLAN)}>
          See a plan against Fischer
        </Button>{/if}
    </div>
  </Card>
{/if}
{#if isPairing && next !== undefined}<PairingDialog {first} onclose={changed} />{/if}

<style>
  .pairing {
    font-size: var(--text-lg);
    font-weight: 600;
  }
</style>
