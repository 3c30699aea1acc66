import type { AppError } from "./AppError";
export type AccountSummary = { id: string, name: string, hasPassword: boolean, problem: AppError | null, };
