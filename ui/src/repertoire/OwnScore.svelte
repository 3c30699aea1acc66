<!-- Hands on the owner's score in a position, if their real games have reached it. -->
<script lang="ts">
  import { type Snippet } from 'svelte';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import { explore } from '../ipc/generated/commands';
  import { request } from '../jobs/request';
  import { noFilter } from '../library/filter';
  import { results } from '../report/wording';
  import { LiveQuery } from '../widgets/liveQuery.svelte';

  const {
    fen,
    side,
    children,
  }: { fen: string; side: PlayerSide; children: Snippet<[string | undefined]> } = $props();

  const filter = { games: noFilter(), minRating: null, maxRating: null };
  const found = new LiveQuery(() =>
    request((job) => explore(job, { fen, scope: { kind: 'me' }, side, filter })),
  );
  const own = $derived(found.value?.exploration);
</script>

{@render children(own?.games ? `Your games from here: ${results(own.record)}` : undefined)}
