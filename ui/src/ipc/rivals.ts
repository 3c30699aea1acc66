import { call, event } from './call';
import type { GameFilter } from './generated/GameFilter';
import type { JobFinished } from './generated/JobFinished';
import type { JobProgress } from './generated/JobProgress';
import type { RivalSource } from './generated/RivalSource';
import type { OpponentSummary } from './generated/OpponentSummary';
import type { Profile } from './generated/Profile';
import type { RivalId } from './generated/RivalId';
import type { RivalList } from './generated/RivalList';
import type { RivalPlan } from './generated/RivalPlan';
import type { Site } from './generated/Site';
import type { Handle } from './generated/Handle';

/** The rivals that can be played. */
export const opponents = () => call<OpponentSummary[]>('opponents');
export const rivals = () => call<RivalList>('rivals');
/** `text` is a username, or a profile link of either site. */
export const lookUp = (site: Site, text: string) => call<Profile>('look_up', { site, text });

export const queueRival = (plan: RivalPlan) => call<RivalId>('queue_rival', { plan });
export const addSources = (id: RivalId, sources: RivalSource[]) =>
  call('add_sources', { id, sources });
export const refreshRival = (id: RivalId, filter?: GameFilter) =>
  call('refresh_rival', { id, filter });
export const renameRival = (id: RivalId, name: string) => call('rename_rival', { id, name });
export const deleteRival = (id: RivalId) => call('delete_rival', { id });
export const exportModel = (id: RivalId, name: string) =>
  call<boolean>('export_model', { id, name });
export const importModel = () => call<RivalId | null>('import_model');

export const cancelJob = (id: RivalId) => call('cancel_job', { id });
export const retryJob = (id: RivalId) => call('retry_job', { id });
export const dismissJob = (id: RivalId) => call('dismiss_job', { id });
export const moveJob = (id: RivalId, place: number) => call('move_job', { id, place });

export const setModelLimit = (limit: number) => call('set_model_limit', { limit });
export const wantPrior = (wanted: boolean) => call('want_prior', { wanted });
export const pickPriorFolder = () => call<boolean>('pick_prior_folder');
export const setLinked = (handle: Handle, linked: boolean) =>
  call('set_linked', { handle, linked });
export const setLichessToken = (token: string) => call('set_lichess_token', { token });

export const onRivalsChanged = event<null>('rivals-changed');
export const onJobProgress = event<JobProgress>('job-progress');
export const onJobFinished = event<JobFinished>('job-finished');
