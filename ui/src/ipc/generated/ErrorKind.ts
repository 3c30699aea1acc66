export type ErrorKind = string;
