import { START } from '../board/squares';
import { perAccount } from '../state/perAccount.svelte';

/** What the editor holds. */
class EditorDraft {
  /** The position on the board. */
  fen = $state(START);
  /** The FEN field's text, which may be unreadable. */
  typed = $state(START);
  flipped = $state(false);
  showsOdds = $state(false);
  /** The key of the opponent whose likely moves are shown. */
  oddsOf = '';
}

export const editorDraft = perAccount(() => new EditorDraft());
