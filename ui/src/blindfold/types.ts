import type { BoardView } from '../ipc/generated/BoardView';

export type BlindView = Extract<BoardView, { kind: 'blind' }>;
