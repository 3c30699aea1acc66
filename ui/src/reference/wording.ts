import { counted } from '../design/wording';
import type { Collection } from '../ipc/generated/Collection';

export function describeCollection(source: Collection): string {
  const { games, files, months, engineGames, skipped } = source;
  const facts = [
    counted(games, 'game'),
    months ? [...new Set(months)].join(' to ') : files > 1 && counted(files, 'file'),
    source.isOfChosenPlayers && 'chosen players only',
    engineGames > 0 && `${counted(engineGames, 'game')} of engines left out`,
    skipped > 0 && `${counted(skipped, 'game')} could not be used`,
    source.isUnfinished && 'unfinished',
  ];
  return facts.filter(Boolean).join(' · ');
}
