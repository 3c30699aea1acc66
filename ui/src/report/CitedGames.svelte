<!-- Games that open, at `fen` if they reach it. -->
<script lang="ts">
  import { personParams } from '../opponents/address';
  import type { CitedGame } from '../ipc/generated/CitedGame';
  import type { OpponentId } from '../ipc/generated/OpponentId';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import { href } from '../platform/address';

  interface Props {
    games: CitedGame[];
    /** Whose they are, unless they are the owner's. */
    person?: OpponentId;
    fen?: string;
    /** At the bottom of the board. */
    side?: PlayerSide;
  }
  const { games, person, fen, side }: Props = $props();

  function address({ source }: CitedGame) {
    const shown = { ...(fen && { fen }), ...(side && { side }) };
    if (source.kind === 'theirs')
      return href('their-game', { ...(person && personParams(person)), key: source.key, ...shown });
    return href(source.kind === 'library' ? 'game' : 'reference-game', { id: source.id, ...shown });
  }
</script>

<ul class="plain-list">
  {#each games as game, index (index)}<li><a href={address(game)}>{game.title}</a></li>{/each}
</ul>

<style>
  a {
    display: flex;
    align-items: center;
    min-height: var(--target);
    padding: var(--space-1) 0;
    font-size: var(--text-sm);
  }

  @media (pointer: fine) and (min-width: 761px) {
    a {
      min-height: 28px;
    }
  }
</style>
