<!-- A repertoire's tree, walked one move at a time. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Undo from '@lucide/svelte/icons/undo-2';
  import Board from '../board/Board.svelte';
  import type { RepertoireBranch } from '../ipc/generated/RepertoireBranch';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Bar from './Bar.svelte';
  import Beside from './Beside.svelte';
  import { counted, percent } from './wording';

  interface Props {
    tree: readonly RepertoireBranch[];
    orientation: PlayerSide;
    onplay: (moves: string[]) => void;
  }

  const { tree, orientation, onplay }: Props = $props();
  let path = $state.raw<RepertoireBranch[]>([]);
  const here = $derived(path.at(-1));
  const branches = $derived(here?.replies ?? tree);
  const opening = $derived(
    path
      .map((branch) => branch.opening)
      .filter(Boolean)
      .at(-1),
  );
  const line = $derived(path.map(({ played }) => played.text.replace(/^\d+\.\.\. /, '')).join(' '));
  const arrows = $derived(
    branches
      .slice(0, 4)
      .map(({ played, share }) => ({ uci: played.uci, weight: share, color: 'blue' }) as const),
  );
  let heading: HTMLElement;

  // The button that was pressed is about to go, and the focus would go with it.
  function walk(to: RepertoireBranch[]) {
    path = to;
    heading.focus({ preventScroll: true });
  }
</script>

<Card title="Repertoire">
  <Beside>
    {#snippet board()}
      <Board fen={here?.fen ?? 'start'} lastMove={here?.played.uci} {orientation} {arrows} />
    {/snippet}
    <div tabindex="-1" bind:this={heading}>
      <h3>{opening ?? 'From the start'}</h3>
      {#if line}<p class="muted">{line}</p>{/if}
    </div>
    {#if branches[0]}
      <div>
        <p class="branch muted">
          <span>{branches[0].own ? 'They play' : 'They face'}</span><span>How often</span><span>
            They score
          </span>
        </p>
        {#each branches.slice(0, 8) as branch (branch.played.uci)}
          <button class="branch figures" onclick={() => walk([...path, branch])}>
            <strong>{branch.played.text}</strong>
            <span>
              {percent(branch.share)},
              <span class="muted">{counted(branch.games, 'game')}</span><Bar share={branch.share} />
            </span>
            <span>
              {#if branch.score !== null}{percent(branch.score)}<Bar
                  share={branch.score}
                  color="border-strong"
                />{/if}
            </span>
          </button>
        {/each}
      </div>
    {:else}
      <p class="muted">Too few of their games go on the same way from here.</p>
    {/if}
    <div class="row" data-controls>
      <Button icon={Undo} disabled={!here} onclick={() => walk(path.slice(0, -1))}>Back</Button>
      <Button
        icon={Play}
        variant="primary"
        onclick={() => onplay(path.map(({ played }) => played.uci))}
      >
        Play this line
      </Button>
    </div>
  </Beside>
</Card>

<style>
  .branch {
    display: grid;
    grid-template-columns: 5.6em 1fr 5.4em;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    padding: var(--space-1);
    font-size: var(--text-sm);
    text-align: left;
  }
  button {
    min-height: var(--target);
    border-top: 1px solid var(--border);
  }
  @media (hover: hover) {
    button:hover {
      background: var(--bg);
    }
  }
</style>
