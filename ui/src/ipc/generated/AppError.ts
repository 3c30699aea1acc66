import type { ErrorKind } from "./ErrorKind";
export type AppError = { kind: ErrorKind, message: string, };
