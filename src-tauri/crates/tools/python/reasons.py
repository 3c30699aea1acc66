"""Reads a review's reason as a player would, and holds each claim in it against the board."""

import re
from collections import Counter
from collections.abc import Callable

import chess

MOVE = r"(?:O-O(?:-O)?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?)[+#]?"
LINE = re.compile(rf"(\d+)(\. |… ?|\.\.\. ?)({MOVE}(?: (?:\d+\. )?{MOVE})*)")
VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 99}
COUNTS = {"a": 1, "the": 1, "two": 2, "three": 3, "four": 4}

# The kind of a claim, and what is false in it, if anything.
Claim = tuple[str, str | None]


def value(piece_type: int | None) -> int:
    return VALUES[chess.piece_name(piece_type)] if piece_type else 0


def played_out(board: chess.Board, played: str, line: re.Match[str]) -> list[chess.Board]:
    """Each position of a line that starts before the move played, or right after it."""
    boards = [board.copy()]
    if (int(line[1]), line[2] == ". ") != (board.fullmove_number, board.turn):
        boards[0].push_uci(played)
    for san in re.findall(MOVE, line[3]):
        boards.append(boards[-1].copy())
        boards[-1].push_san(san)
    return boards


def takes_back(board: chess.Board, square: int) -> int:
    """What the side to move nets by trading on a square for as long as that pays."""
    captures = list(board.generate_legal_captures(to_mask=chess.BB_SQUARES[square]))
    if not captures:
        return 0
    after = board.copy(stack=False)
    after.push(min(captures, key=lambda move: value(board.piece_type_at(move.from_square))))
    return max(0, value(board.piece_type_at(square)) - takes_back(after, square))


def men(words: str) -> Counter[str]:
    return Counter({name: COUNTS[count] for count, name in re.findall(r"(a|the|two|three|four) (\w+?)s?\b", words)})


def worth(named: Counter[str]) -> int:
    return sum(VALUES[name] * count for name, count in named.items())


def lost(first: chess.Board, last: chess.Board, side: bool) -> Counter[str]:
    count = {
        chess.piece_name(kind): len(first.pieces(kind, side)) - len(last.pieces(kind, side)) for kind in range(1, 6)
    }
    return +Counter(count)


def material_fault(before: chess.Board, boards: list[chess.Board], outcome: str) -> str | None:
    """What a line wins is counted from its start, or from before a capture that it answers."""
    side, end = boards[0].turn, boards[-1]
    if any(takes_back(end, square) > 0 for square in chess.scan_forward(end.occupied_co[not end.turn] & ~end.kings)):
        return "something still hangs at the end"
    won, _, given = outcome.replace("the exchange", "a rook for a knight").partition(" for ")
    net = worth(men(won)) - worth(men(given))
    for first in (boards[0], before):
        theirs, ours = lost(first, end, not side), lost(first, end, side)
        # The move before the diagram may have begun the exchange, and the diagram does not show it.
        owed = [0] if boards[0] != before else [0, 1, 3, 5, 9]
        if men(won) <= theirs and worth(theirs) - worth(ours) - net in owed:
            return None
    return "other men change hands"


def pawn_files(board: chess.Board, side: bool) -> list[int]:
    return [chess.square_file(square) for square in board.pieces(chess.PAWN, side)]


def pawns_ahead(board: chess.Board, square: int, side: bool, steps: set[int]) -> bool:
    forward = 1 if side else -1
    return any(
        chess.square_file(pawn) - chess.square_file(square) in steps
        and forward * (chess.square_rank(pawn) - chess.square_rank(square)) > 0
        for pawn in board.pieces(chess.PAWN, not side)
    )


def on_file(board: chess.Board, kind: int, side: bool, file: int) -> chess.SquareSet:
    return board.pieces(kind, side) & chess.BB_FILES[file]


def king_file(board: chess.Board, side: bool) -> int:
    return chess.square_file(board.pieces(chess.KING, side).pop())


def besiegers(board: chess.Board, side: bool) -> int:
    around = chess.SquareSet(chess.BB_KING_ATTACKS[board.pieces(chess.KING, not side).pop()])
    pieces = {piece for square in around for piece in board.attackers(side, square)}
    return sum(board.piece_type_at(piece) not in (chess.PAWN, chess.KING) for piece in pieces)


# Each is given the board, the side that is named, and the file or square.
FEATURES: dict[str, Callable[[chess.Board, bool, int], object]] = {
    r"three or more of SIDE's pieces bear": lambda board, side, _: besiegers(board, side) >= 3,
    r"SIDE's king is in the centre": lambda board, side, _: (
        king_file(board, side) in (3, 4) and not board.has_castling_rights(side)
    ),
    r"SIDE's king has no pawn to cover the PLACE": lambda board, side, file: (
        abs(king_file(board, side) - file) <= 1 and file not in pawn_files(board, side)
    ),
    r"it is a pawn ending": lambda board, *_: board.occupied == board.pawns | board.kings,
    r"SIDE has a passed pawn on the PLACE": lambda board, side, file: any(
        not pawns_ahead(board, pawn, side, {-1, 0, 1}) for pawn in on_file(board, chess.PAWN, side, file)
    ),
    r"SIDE has a rook on the se": lambda board, side, _: (
        board.pieces(chess.ROOK, side) & chess.BB_RANKS[6 if side else 1]
    ),
    r"SIDE has a \w+ on the outpost PLACE": lambda board, side, square: (
        square in board.pieces(chess.KNIGHT, side) | board.pieces(chess.BISHOP, side)
        and board.attackers(side, square) & board.pawns
        and not pawns_ahead(board, square, side, {-1, 1})
    ),
    r"SIDE has an isolated pawn on the PLACE": lambda board, side, file: (
        {file - 1, file, file + 1} & set(pawn_files(board, side)) == {file}
    ),
    r"SIDE has doubled pawns on the PLACE": lambda board, side, file: pawn_files(board, side).count(file) > 1,
    r"SIDE alone has the bishop pair": lambda board, side, _: (
        len(board.pieces(chess.BISHOP, side)) >= 2 > len(board.pieces(chess.BISHOP, not side))
    ),
    r"SIDE's rook holds the open PLACE": lambda board, side, file: (
        on_file(board, chess.ROOK, side, file) and not board.pawns & chess.BB_FILES[file]
    ),
}


def feature_claims(board: chess.Board, words: str) -> list[Claim]:
    claims: list[Claim] = []
    for wording, holds in FEATURES.items():
        pattern = wording.replace("SIDE", "(?P<side>White|Black)").replace("PLACE", "(?P<place>[a-h][1-8]?)")
        if found := re.match(f", (?:when )?{pattern}", words):
            place = found.groupdict().get("place", "a")
            where = chess.parse_square(place) if len(place) == 2 else chess.FILE_NAMES.index(place)
            claims.append(
                ("features", None if holds(board, found.groupdict().get("side") == "White", where) else found[0])
            )
    return claims


def can_escape(board: chess.Board, square: int) -> bool:
    for move in board.legal_moves:
        after = board.copy(stack=False)
        after.push(move)
        moved = move.from_square == square
        taken = value(board.piece_type_at(move.to_square)) if moved else 0
        if not after.is_check() and takes_back(after, move.to_square if moved else square) <= taken:
            return True
    return False


def tactic_holds(board: chess.Board, verb: str, targets: list[int]) -> bool:
    """`board` is just after the move that is said to do it."""
    mover, square = not board.turn, board.peek().to_square
    attackers = [board.attackers(mover, target) for target in targets]
    behind = board.copy(stack=False)
    behind.remove_piece_at(targets[0])
    sliders = attackers[0] & (board.bishops | board.rooks | board.queens)
    uncovered = [(slider, hit) for slider in sliders for hit in behind.attacks(slider) - board.attacks(slider)]
    lined_up = [(slider, hit) for slider, hit in uncovered if board.color_at(hit) == board.turn]
    match verb:
        case "forks":
            return len(targets) > 1 and all(square in found for found in attackers)
        case "skewers":
            return any(hit in targets for _, hit in lined_up)
        case "uncovers":
            return all(found - chess.BB_SQUARES[square] for found in attackers)
        case "traps":
            return not any(can_escape(board, target) for target in targets)
        case _:
            return bool(lined_up)


def tactic_claims(boards: list[chess.Board], words: str) -> list[Claim]:
    named = re.findall(r"[Tt]he (\w+) on ([a-h][1-8])", words)
    targets = [chess.parse_square(square) for _, square in named]
    verb, move = re.search(r"forks|skewers|uncovers|traps|pinned|undefended", words), LINE.search(words)
    if not verb:
        return []
    scene = boards[0]
    if move:
        when = (int(move[1]), move[2] == ". ")
        scene = boards[1 + [(board.fullmove_number, board.turn) for board in boards].index(when)]
    are_there = all(
        scene.piece_type_at(at) == chess.PIECE_NAMES.index(name) for (name, _), at in zip(named, targets, strict=True)
    )
    holds = tactic_holds(scene, verb[0], targets) if move else not scene.attackers(not scene.turn, targets[0])
    return [("tactics", None if are_there and holds else verb[0])]


def faults(board: chess.Board, played: str, why: str) -> list[Claim]:
    """`board` is before the move."""
    claims: list[Claim] = []
    # A sentence about a tactic names a move of the line before it, and starts no line of its own.
    tactic = re.search(
        rf"\. (The \w+ on|(After )?{LINE.pattern} (forks|skewers|uncovers|traps|the \w+ on)).*?\.(?= |$)", why
    )
    text = why.replace(tactic[0], ".") if tactic else why
    for number, line in enumerate(LINE.finditer(text)):
        try:
            boards = played_out(board, played, line)
        except ValueError:
            return [("lines", f"{line[0]} cannot be played")]
        rest = text[line.end() :]
        claims += [("lines", None), *feature_claims(boards[-1], rest)]
        if outcome := re.match(r", winning ([^.]+)", rest):
            claims.append(("material", material_fault(board, boards, outcome[1])))
        if mate := re.search(r"mate in (\d+): $", text[: line.start()]):
            claims.append(
                ("mates", None if boards[-1].is_checkmate() and len(boards) == 2 * int(mate[1]) else "no mate")
            )
        if tactic and number == 0:
            claims += tactic_claims(boards, tactic[0])
    return claims
