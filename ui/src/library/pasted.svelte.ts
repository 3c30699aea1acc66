import { importPasted } from '../ipc/generated/commands';
import { perAccount } from '../state/perAccount.svelte';

/** Pasted text, by what it was pasted for. It stays until all of it has been taken. */
class PastedTexts {
  games = $state('');
  white = $state('');
  black = $state('');

  /** `text` is what was pasted, or that as it was mended. */
  async importGames(text: string) {
    const summary = await importPasted(text);
    if (summary.files.every((file) => file.games > 0 && !file.problem && file.skippedCount === 0))
      this.games = '';
    return summary;
  }
}

export const pastedTexts = perAccount(() => new PastedTexts());
