import type { AccountSummary } from "./AccountSummary";
export type Roster = { accounts: Array<AccountSummary>, signedIn: AccountSummary | null, notices: Array<string>, };
