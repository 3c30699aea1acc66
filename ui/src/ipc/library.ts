import { call, event } from './call';
import type { GameId } from './generated/GameId';
import type { GameRow } from './generated/GameRow';
import type { ImportProgress } from './generated/ImportProgress';
import type { ImportSummary } from './generated/ImportSummary';
import type { LibraryFacets } from './generated/LibraryFacets';
import type { LibraryListing } from './generated/LibraryListing';
import type { LibraryQuery } from './generated/LibraryQuery';
import type { OpponentRecord } from './generated/OpponentRecord';

export const searchGames = (query: LibraryQuery, offset: number, limit: number) =>
  call<LibraryListing>('search_games', { query, offset, limit });
export const libraryFacets = () => call<LibraryFacets>('library_facets');
export const records = () => call<OpponentRecord[]>('records');
export const libraryGame = (id: GameId) =>
  call<[row: GameRow, pgn: string]>('library_game', { id });
export const exportGames = (query: LibraryQuery) => call<boolean>('export_games', { query });
export const deleteGame = (id: GameId) => call('delete_game', { id });
export const deleteGames = (query: LibraryQuery) => call('delete_games', { query });

/** Null if no file was chosen. */
export const importPicked = () => call<ImportSummary | null>('import_picked');
export const importDropped = () => call<ImportSummary | null>('import_dropped');
export const importPasted = (text: string) => call<ImportSummary>('import_pasted', { text });
export const hasDroppedFiles = () => call<boolean>('has_dropped_files');
export const hasUnfinishedImport = () => call<boolean>('has_unfinished_import');
export const resumeImport = () => call<ImportSummary | null>('resume_import');
export const stopImport = () => call('stop_import');

export const onImportProgress = event<ImportProgress>('import-progress');
export const onFilesDropped = event<null>('files-dropped');
