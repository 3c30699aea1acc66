import type { GameFilter } from '../ipc/generated/GameFilter';

export const noFilter = (): GameFilter => ({ speeds: [], since: null, until: null });
