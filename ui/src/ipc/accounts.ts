import { call } from './call';
import type { Roster } from './generated/Roster';

export const roster = () => call<Roster>('roster');
export const createAccount = (name: string, password: string) =>
  call<Roster>('create_account', { name, password });
export const signIn = (id: string, password: string) => call<Roster>('sign_in', { id, password });
export const signOut = () => call<Roster>('sign_out');
export const renameAccount = (name: string) => call<Roster>('rename_account', { name });
export const changePassword = (current: string, replacement: string) =>
  call<Roster>('change_password', { current, replacement });
export const deleteAccount = (password: string) => call<Roster>('delete_account', { password });
export const backUp = () => call<boolean>('back_up');
/** The restored account's name, or null if no file was chosen. */
export const restore = () => call<string | null>('restore');
/** Whom Chess.com is told to contact, or null if the account has not said. */
export const contact = () => call<string | null>('contact');
export const setContact = (text: string) => call('set_contact', { text });
