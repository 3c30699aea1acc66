<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import GameBoard from '../analysis/GameBoard.svelte';
  import BoardLoader from '../analysis/BoardLoader.svelte';
  import { verdict } from '../game/announcements';
  import type { GameSession } from '../game/session.svelte';
  import type { GameResultView } from '../ipc/generated/GameResultView';
  import type { GameView } from '../ipc/generated/GameView';
  import * as core from '../ipc/generated/commands';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import { copyText } from '../widgets/clipboard';
  import NewGame from './NewGame.svelte';

  const {
    session,
    view,
    result,
  }: { session: GameSession; view: GameView; result: GameResultView } = $props();
</script>

<BoardLoader subject={{ kind: 'game', game: { kind: 'library', id: result.gameId } }}>
  {#snippet children(board)}
    <GameBoard session={board}>
      {#snippet heading()}
        <section aria-label="Result">
          <div class="grow">
            <h2
              class="ellipsis"
              tabindex="-1"
              {@attach (heading) => heading.focus({ preventScroll: true })}
            >
              {verdict(view)} <span class="muted">{result.score.replaceAll('1/2', '½')}</span>
            </h2>
            <p class="muted ellipsis" title={result.reason}>{result.reason}</p>
          </div>
          <Button
            variant="quiet"
            icon={Copy}
            label="Copy PGN"
            onclick={() => copyText(board.sheet.pgn, 'PGN')}
          />
          <Button onclick={() => session.act(core.rematch(view.gameNumber))}>Rematch</Button>
          <Button onclick={() => navigate('play', { new: 1 })}>New game</Button>
        </section>
      {/snippet}
    </GameBoard>
  {/snippet}
  {#snippet gone()}<NewGame />{/snippet}
</BoardLoader>

<style>
  section {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
    padding: 2px var(--space-1) 2px var(--space-2);
    border-radius: var(--radius);
    background: var(--accent-soft);
  }
  section > :global(button:not(.square)) {
    flex: none;
    padding: 0 var(--space-2);
    /* The result needs the room more. */
    font-size: min(var(--text-sm), 3.9vw);
  }
  h2 {
    font-size: var(--text-md);
  }
  p {
    font-size: var(--text-xs);
  }
</style>
