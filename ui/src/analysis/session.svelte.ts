import type { BoardEdit } from '../ipc/generated/BoardEdit';
import type { BoardNode } from '../ipc/generated/BoardNode';
import type { TreeView } from '../ipc/generated/TreeView';
import { editBoard } from '../ipc/generated/commands';
import { isTaken } from '../widgets/keys';
import { toastError } from '../widgets/toasts.svelte';
import { ROOT, lineFrom, lineTo } from './tree';

/** With every move by its id, and null for one that was deleted. */
export type Sheet = Omit<TreeView, 'nodes'> & { nodes: (BoardNode | null)[] };

function updated(known: Sheet['nodes'], view: TreeView): Sheet {
  const nodes = known.slice();
  for (const [id, node] of view.nodes) nodes[id] = node;
  return { ...view, nodes };
}

/** The tree on the board, and the move that is shown. */
export class BoardSession {
  sheet: Sheet;
  cursor = $state(ROOT);
  /** Whether another move in a game's main line replaces the one that is written. */
  correcting = $state(false);
  /** From the root. */
  readonly mainLine: number[];
  #last: Promise<unknown> = Promise.resolve();

  constructor(view: TreeView) {
    this.sheet = $state.raw(updated([], view));
    this.mainLine = $derived(lineFrom(this.sheet.nodes, ROOT));
  }

  get node(): BoardNode {
    return (this.sheet.nodes[this.cursor] ?? this.sheet.nodes[ROOT]) as BoardNode;
  }

  get line() {
    return lineTo(this.sheet.nodes, this.cursor);
  }

  /** The plies played, if the move shown is on the main line. */
  get plies(): number | undefined {
    const plies = this.mainLine.indexOf(this.cursor);
    return plies < 0 ? undefined : plies;
  }

  tag(name: string): string {
    const value = this.sheet.tags.find(
      ([known]) => known.toLowerCase() === name.toLowerCase(),
    )?.[1];
    return value === '?' ? '' : (value ?? '');
  }

  go(id: number | undefined) {
    this.cursor = id ?? this.cursor;
  }

  /** Edits go one after another, each at the move that is shown when its turn comes. */
  change(edit: BoardEdit, at?: number): Promise<void> {
    const send = async () => {
      const from = this.cursor;
      const view = await editBoard(this.sheet.serial, at ?? from, edit, this.correcting);
      this.sheet = updated(this.sheet.nodes, view);
      if (this.cursor === from || !this.sheet.nodes[this.cursor]) this.cursor = this.sheet.cursor;
    };
    const sent = this.#last.then(send, send);
    this.#last = sent;
    return sent;
  }

  /** As `change`, and shows any failure. */
  edit(edit: BoardEdit, at?: number) {
    return this.change(edit, at).catch(toastError);
  }

  /** Adds a line, and shows the position after its first `shown` moves. */
  play(moves: string[], at = this.cursor, shown = 1) {
    return this.edit({ kind: 'play', moves, shown }, at);
  }

  /** Whether every change is saved at once. */
  get isSaved() {
    const { subject } = this.sheet;
    return subject.kind === 'game'
      ? subject.game.kind === 'library'
      : subject.kind === 'scoresheet' || subject.kind === 'pairing';
  }

  /** Shows the end of a line from the root. Moves that are not there are tried, where that saves nothing. */
  async visit(moves: string[]) {
    let [at, known] = [ROOT, 0];
    for (const uci of moves) {
      const next = this.sheet.nodes[at]?.children.find((id) => this.sheet.nodes[id]?.uci === uci);
      if (next === undefined) break;
      [at, known] = [next, known + 1];
    }
    this.go(at);
    if (known < moves.length && !this.isSaved)
      await this.play(moves.slice(known), at, moves.length);
  }

  /** Steps by the arrow keys, Home and End, unless they are needed where the focus is. */
  onkeydown = (event: KeyboardEvent) => {
    if (isTaken(event)) return;
    if (event.key === 'z' && (event.ctrlKey || event.metaKey) && this.sheet.canUndo) {
      event.preventDefault();
      return void this.edit({ kind: 'undo' });
    }
    const { parent, children } = this.node;
    const siblings = this.sheet.nodes[parent]?.children ?? [];
    const place = siblings.indexOf(this.cursor);
    const target = {
      ArrowLeft: parent,
      ArrowRight: children[0],
      ArrowUp: place > 0 ? siblings[place - 1] : undefined,
      ArrowDown: place >= 0 ? siblings[place + 1] : undefined,
      Home: ROOT,
      End: lineFrom(this.sheet.nodes, this.cursor).at(-1),
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.go(target);
  };
}
