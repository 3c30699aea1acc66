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
import type { JobTask } from './generated/JobTask';
import type { SourceId } from './generated/SourceId';

/** The rivals that can be played. */
export const opponents = () => call<OpponentSummary[]>('opponents');
export const rivals = () => call<RivalList>('rivals');
/** `text` is a username, or a profile link of either site. */
export const lookUp = (site: Site, text: string) => call<Profile>('look_up', { site, text });

export const queueRival = (plan: RivalPlan) => call<RivalId>('queue_rival', { plan });
export const addSources = (id: RivalId, sources: RivalSource[]) =>
  call('add_sources', { id, sources });
export const removeSource = (id: RivalId, source: SourceId) =>
  call('remove_source', { id, source });
export const copyMe = (beatenBy: boolean) => call<RivalId>('copy_me', { beatenBy });
export const refreshRival = (id: RivalId, filter?: GameFilter) =>
  call('refresh_rival', { id, filter });
export const renameRival = (id: RivalId, name: string) => call('rename_rival', { id, name });
export const deleteRival = (id: RivalId) => call('delete_rival', { id });
export const exportModel = (id: RivalId, name: string) =>
  call<boolean>('export_model', { id, name });
export const importModel = () => call<RivalId | null>('import_model');

export const cancelJob = (task: JobTask) => call('cancel_job', { task });
export const retryJob = (task: JobTask) => call('retry_job', { task });
export const dismissJob = (task: JobTask) => call('dismiss_job', { task });
export const moveJob = (task: JobTask, place: number) => call('move_job', { task, place });

export const setModelLimit = (limit: number) => call('set_model_limit', { limit });
export const wantPrior = (wanted: boolean) => call('want_prior', { wanted });
export const pickPriorFolder = () => call<boolean>('pick_prior_folder');
export const setLichessToken = (token: string) => call('set_lichess_token', { token });

export const onRivalsChanged = event<null>('rivals-changed');
export const onJobProgress = event<JobProgress>('job-progress');
export const onJobFinished = event<JobFinished>('job-finished');
