import { call, event, inOrder } from './call';
import type { Adviser } from './generated/Adviser';
import type { BlindfoldReport } from './generated/BlindfoldReport';
import type { BlindfoldSetting } from './generated/BlindfoldSetting';
import type { GameId } from './generated/GameId';
import type { GameView } from './generated/GameView';
import type { Inspection } from './generated/Inspection';
import type { LikelyMove } from './generated/LikelyMove';
import type { MoveHint } from './generated/MoveHint';
import type { MoveLine } from './generated/MoveLine';
import type { NamedOpening } from './generated/NamedOpening';
import type { NewGame } from './generated/NewGame';
import type { OpponentId } from './generated/OpponentId';
import type { QuizResult } from './generated/QuizResult';
import type { Replay } from './generated/Replay';
import type { TypedOutcome } from './generated/TypedOutcome';

const inTurn = inOrder();

export const onGameChanged = event<GameView>('game-changed');
export const currentGame = () => inTurn<GameView | null>('current_game');
export const startGame = (request: NewGame) => inTurn('start_game', { request });
export const rematch = (gameNumber: number) => inTurn('rematch', { gameNumber });
export const continueGame = (id: GameId) => inTurn('continue_game', { id });
export const attendGame = (instantReplies: boolean) => inTurn('attend_game', { instantReplies });
export const leaveGame = () => inTurn('leave_game');
export const playMove = (uci: string) => inTurn('play_move', { uci });
/** `plies` is the length of the game that the player sees. */
export const typeMove = (text: string, plies: number) =>
  inTurn<TypedOutcome>('type_move', { text, plies });
export const takeBack = () => inTurn('take_back');
export const resign = () => inTurn('resign');
export const offerDraw = () => inTurn<boolean>('offer_draw');
export const answerDraw = (accept: boolean) => inTurn('answer_draw', { accept });
export const setBlindfold = (setting: BlindfoldSetting | null) =>
  inTurn('set_blindfold', { setting });
export const peek = () => inTurn<string>('peek');
export const answerQuiz = (placement: string | null) =>
  inTurn<QuizResult | null>('answer_quiz', { placement });

export const hint = (adviser: Adviser) => call<MoveHint>('hint', { adviser });
export const likelyMoves = (opponent: OpponentId, line: MoveLine) =>
  call<LikelyMove[]>('likely_moves', { opponent, line });
export const blindfoldReport = (id: GameId) =>
  call<BlindfoldReport | null>('blindfold_report', { id });
export const replay = (text: string) => call<Replay>('replay', { text });
export const replayLine = (line: MoveLine) => call<Replay>('replay_line', { line });
export const inspectPosition = (fen: string) => call<Inspection>('inspect_position', { fen });
export const findOpenings = (query: string) => call<NamedOpening[]>('find_openings', { query });
export const savePgn = (title: string, pgn: string) => call<boolean>('save_pgn', { title, pgn });
