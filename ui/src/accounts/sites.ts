import type { Handle } from '../ipc/generated/Handle';
import type { Site } from '../ipc/generated/Site';

export const SITES: Record<Site, string> = { lichess: 'Lichess', chesscom: 'Chess.com' };

export const nameOn = ({ username, site }: Handle) => `${username} on ${SITES[site]}`;
