import { call } from './call';
import type { OpponentCatalogue } from './generated/OpponentCatalogue';

export const opponentCatalogue = () => call<OpponentCatalogue>('opponent_catalogue');
/** False if the dialog was cancelled. */
export const pickEngine = () => call<boolean>('pick_engine');
export const forgetEngine = () => call('forget_engine');
