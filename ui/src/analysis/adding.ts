import { addToRepertoire, saveLineNote } from '../ipc/generated/commands';
import type { OpponentId } from '../ipc/generated/OpponentId';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import { toast, toastError } from '../widgets/toasts.svelte';
import type { BoardSession } from './session.svelte';

/** Puts the line on the board into the repertoire: into its own chapter, if it is in one. */
export async function addLine(session: BoardSession, side: PlayerSide) {
  if (session.sheet.chapter === null)
    return addToRepertoire(side, session.line, false).then(toast, toastError);
  if (!session.node.isTried) return toast('The chapter has this line already.');
  return session.edit({ kind: 'keep' });
}

export const noteLine = (session: BoardSession, opponent: OpponentId, side: PlayerSide) =>
  saveLineNote(opponent, side, session.line.moves, null).then(
    () => toast('The line is in your notes, under the plan.'),
    toastError,
  );
