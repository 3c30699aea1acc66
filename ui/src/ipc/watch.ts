import { call, event, inOrder } from './call';
import type { Matchup } from './generated/Matchup';
import type { SeriesChanged } from './generated/SeriesChanged';
import type { SeriesView } from './generated/SeriesView';
import type { WatchPace } from './generated/WatchPace';
import type { WatchView } from './generated/WatchView';

const inTurn = inOrder();

export const onWatchChanged = event<WatchView>('watch-changed');
export const startWatching = (matchup: Matchup) => inTurn('start_watching', { matchup });
export const watchedGame = () => inTurn<WatchView | null>('watched_game');
/** Null pauses the game. */
export const paceWatching = (pace: WatchPace | null) => inTurn('pace_watching', { pace });
export const stepWatching = () => inTurn('step_watching');

export const onSeriesChanged = event<SeriesChanged>('series-changed');
export const startSeries = (matchup: Matchup, length: number) =>
  call('start_series', { matchup, length });
export const stopSeries = () => call('stop_series');
export const resumeSeries = () => call('resume_series');
export const discardSeries = () => call('discard_series');
export const series = () => call<SeriesView | null>('series');
export const seriesGame = (index: number) => call<string>('series_game', { index });
export const seriesPgn = () => call<string>('series_pgn');
