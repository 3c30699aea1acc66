import type { GameFilter } from '../ipc/generated/GameFilter';

export const noFilter = (): GameFilter => ({ speeds: [], since: null, until: null });

export const isFiltering = ({ speeds, since, until }: GameFilter) =>
  speeds.length > 0 || since !== null || until !== null;
