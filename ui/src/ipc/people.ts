import { call } from './call';
import type { Alias } from './generated/Alias';
import type { FoundPerson } from './generated/FoundPerson';
import type { Rating } from './generated/Rating';

export const findPeople = (text: string) => call<FoundPerson[]>('find_people', { text });
export const claim = (alias: Alias) => call('claim', { alias });
export const disclaim = (alias: Alias) => call('disclaim', { alias });
/** Without a rating, one's newest games give it. */
export const setOwnRating = (rating: Rating | null) => call('set_own_rating', { rating });
export const fetchOwnGames = () => call('fetch_own_games');
