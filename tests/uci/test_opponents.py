import subprocess

import chess
import pytest
from chess.engine import INFO_ALL, Limit

KINDS = ["usual", "fischer", "prodigy", "old-reliable", "engine:3:human", "engine"]
LICHESS_BOT = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/", "UCI_ShowWDL": True}
AT_ONCE = Limit(nodes=1)
MATE_IN_TWO = "r6k/6pp/7N/8/8/1Q6/6PP/6K1 w - - 0 1"


def first_moves(engine, count):
    return [engine.play(chess.Board(), AT_ONCE).move.uci() for _ in range(count)]


def test_lichess_bot_starts_it_with_no_arguments_and_its_default_options(start):
    engine = start()
    engine.configure(LICHESS_BOT)
    assert engine.id["name"].startswith("CopyChess")
    board = chess.Board()
    played = engine.play(board, Limit(white_clock=1, black_clock=1), ponder=True, info=INFO_ALL)
    assert played.move in board.legal_moves
    assert played.info["pv"][0] == played.move and "wdl" in played.info


@pytest.mark.parametrize("opponent", KINDS)
def test_each_kind_of_opponent_scores_its_move_keeps_to_searchmoves_and_stops(start, opponent):
    engine = start()
    engine.configure({"Opponent": opponent})
    board, only = chess.Board(), chess.Move.from_uci("h2h4")
    played = engine.play(board, AT_ONCE, root_moves=[only], info=INFO_ALL)
    assert played.move == played.info["pv"][0] == only
    assert played.info["score"].white().score() < 30
    with engine.analysis(board, multipv=3, options={"UCI_AnalyseMode": False}) as search:
        next(info for info in search if info.get("depth", 0) >= 5 and info["multipv"] == 3)
        search.stop()
        assert search.wait().move == search.multipv[0]["pv"][0]


def test_a_limit_on_nodes_does_not_weaken_an_opponent(start):
    board = chess.Board(MATE_IN_TWO)
    assert start("uci", "--opponent", "engine").play(board, AT_ONCE).move.uci() == "b3g8"


def test_a_program_that_analyses_gets_the_analyst_whoever_plays(start):
    assert start("uci", "--rating", "600").analyse(chess.Board(), Limit(depth=9))["depth"] == 9


@pytest.mark.parametrize("strength", [{}, {"UCI_LimitStrength": False, "UCI_Elo": 600}])
def test_with_no_opponent_chosen_a_depth_or_an_endless_search_is_analysis(start, strength):
    engine, board = start(), chess.Board(MATE_IN_TWO)
    engine.configure(strength)
    unannounced = {"UCI_AnalyseMode": False}
    info = engine.analyse(board, Limit(depth=6), options=unannounced)
    assert (info["depth"], info["pv"][0].uci()) == (6, "b3g8")
    with engine.analysis(board, options=unannounced) as search:
        next(info for info in search if info.get("depth", 0) >= 6)
        search.stop()
        assert search.wait().move.uci() == "b3g8"


def test_a_chosen_rating_still_plays_at_a_depth(start):
    engine = start("uci", "--seed", "1", "--rating", "1500")
    assert len({engine.play(chess.Board(), Limit(depth=3)).move for _ in range(30)}) > 1


@pytest.mark.parametrize("flags", [[], ["--rating", "2200"]])
def test_elo_counts_only_while_strength_is_limited(start, flags):
    engine = start("uci", "--seed", "1", *flags)
    engine.configure({"UCI_LimitStrength": False, "UCI_Elo": 600})
    assert first_moves(engine, 40) == first_moves(start("uci", "--seed", "1", *flags), 40)


def test_options_choose_the_same_players_as_flags_do(start):
    by_option = start("uci", "--seed", "1", "--opponent", "tal")
    by_option.configure({"UCI_LimitStrength": True, "UCI_Elo": 700})
    assert first_moves(by_option, 20) == first_moves(start("uci", "--seed", "1", "--rating", "700"), 20)
    by_option = start("uci", "--seed", "1")
    by_option.configure({"Opponent": "karpov"})
    assert first_moves(by_option, 4) == first_moves(start("uci", "--seed", "1", "--opponent", "karpov"), 4)


def test_the_model_option_loads_a_file_and_survives_a_missing_one(start, command, tmp_path):
    games, model = tmp_path / "games.pgn", tmp_path / "two  spaces value.model"
    games.write_text(
        "".join(f'[White "Ann"]\n[Round "{n}"]\n\n1. b4 {chr(97 + n % 8)}{5 + n // 8} *\n\n' for n in range(16))
    )
    subprocess.run([command, "train", games, "--player", "Ann", "-o", model], check=True, capture_output=True)
    engine = start("uci", "--seed", "1")
    engine.configure({"Model": str(model)})
    assert first_moves(engine, 12).count("b2b4") >= 7
    engine.configure({"Model": str(tmp_path / "gone.model")})
    assert first_moves(engine, 12).count("b2b4") >= 7
