import chess
import pytest
from chess.engine import INFO_ALL, Limit, Mate

MATE_IN_TWO = "r6k/6pp/7N/8/8/1Q6/6PP/6K1 w - - 0 1"
MANY_QUEENS = "qqqqkqqq/qqrrbbnn/8/8/8/8/NNBBRRQQ/QQQQKQQQ w - - 0 1"


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, MANY_QUEENS])
def test_it_obeys_each_limit(analyst, fen):
    board = chess.Board(fen)
    assert analyst.analyse(board, Limit(nodes=3000))["nodes"] == 3000
    assert analyst.analyse(board, Limit(depth=5))["depth"] == 5
    assert analyst.analyse(board, Limit(time=0.05))["time"] >= 0.05
    assert analyst.play(board, Limit(nodes=1)).move in board.legal_moves


@pytest.mark.parametrize("limit", [Limit(depth=8), Limit(mate=2)])
def test_it_gives_a_mate_with_its_line(analyst, limit):
    info = analyst.analyse(chess.Board(MATE_IN_TWO), limit)
    assert info["score"].relative == Mate(2)
    assert [move.uci() for move in info["pv"]] == ["b3g8", "a8g8", "h6f7"]


def test_it_ranks_several_lines(analyst):
    lines = analyst.analyse(chess.Board(), Limit(depth=7), multipv=4)
    scores = [line["score"].white() for line in lines]
    assert len({line["pv"][0] for line in lines}) == 4
    assert scores == sorted(scores, reverse=True)


def test_it_keeps_to_searchmoves(analyst):
    moves = [chess.Move.from_uci(uci) for uci in ("g2g4", "a2a3")]
    lines = analyst.analyse(chess.Board(), Limit(depth=7), multipv=5, root_moves=moves)
    assert [line["pv"][0] for line in lines] == moves[::-1]


@pytest.mark.parametrize("threads", [1, 3])
def test_an_infinite_search_deepens_until_it_is_stopped(analyst, threads):
    analyst.configure({"Threads": threads, "Hash": 4})
    with analyst.analysis(chess.Board()) as search:
        next(info for info in search if info.get("depth", 0) >= 10)
        search.stop()
        assert search.wait().move == search.info["pv"][0]


def test_its_answer_repeats_after_a_new_game(analyst):
    first, second = (analyst.analyse(chess.Board(), Limit(nodes=20_000), game=game) for game in (1, 2))
    assert (first["pv"], first["score"]) == (second["pv"], second["score"])


def test_wins_draws_and_losses_follow_the_score(analyst):
    analyst.configure({"UCI_ShowWDL": True})
    queen_up = chess.Board("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
    level, won = (analyst.analyse(board, Limit(depth=4))["wdl"].white() for board in (chess.Board(), queen_up))
    assert level.total() == won.total() == 1000
    assert level.draws > 250 and won.wins > 850


def test_it_plays_on_a_clock_and_ponders(analyst):
    board = chess.Board()
    clock = Limit(white_clock=2, black_clock=2, white_inc=0.01, black_inc=0.01)
    for turn in range(4):
        played = analyst.play(board, clock, ponder=True, game=1, info=INFO_ALL)
        board.push(played.move)
        # The reply that it expects, and then another.
        others = (move for move in board.legal_moves if move != played.ponder)
        board.push(played.ponder if turn % 2 == 0 and played.ponder else next(others))
    assert board.is_valid() and len(board.move_stack) == 8


def test_a_finished_game_has_no_move(analyst):
    assert not analyst.play(chess.Board("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"), Limit(depth=3)).move
