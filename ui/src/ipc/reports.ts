import { call, event } from './call';
import type { GameStyle } from './generated/GameStyle';
import type { GameToReport } from './generated/GameToReport';
import type { MoveLine } from './generated/MoveLine';
import type { Report } from './generated/Report';
import type { ReportJob } from './generated/ReportJob';
import type { ReportProgress } from './generated/ReportProgress';
import type { ReviewReport } from './generated/ReviewReport';
import type { ReviewedMove } from './generated/ReviewedMove';
import type { RivalId } from './generated/RivalId';
import type { Scouting } from './generated/Scouting';
import type { StyleProfile } from './generated/StyleProfile';

export const gameStyle = (game: GameToReport) => call<Report<GameStyle>>('game_style', { game });
export const reviewGame = (job: ReportJob, game: GameToReport) =>
  call<ReviewReport>('review_game', { job, game });
export const gradeMove = (line: MoveLine) => call<ReviewedMove>('grade_move', { line });
/** Without a rival, of the account's owner. */
export const styleProfile = (job: ReportJob, rival: RivalId | null) =>
  call<Report<StyleProfile>>('style_profile', { job, rival });
export const scouting = (job: ReportJob, rival: RivalId) =>
  call<Report<Scouting>>('scouting', { job, rival });
export const cancelReport = (job: ReportJob) => call('cancel_report', { job });
/** False if the person chose not to save. */
export const saveReport = (title: string, page: string) =>
  call<boolean>('save_report', { title, page });
export const onReportProgress = event<ReportProgress>('report-progress');
