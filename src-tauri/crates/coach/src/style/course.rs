//! Plain counts of one side's play in one game, of which the axes are made.

use copychess_engine::material::{balance, exchange};
use shakmaty::{Bitboard, Board, CastlingSide, Color, File, Move, Position, Rank, Role};

use crate::{GamePhase, king::king_attackers, replay::Replay, theory::crowd_moves};

/// Whoever has not castled by this move counts as castling then.
const LATEST_CASTLING: usize = 25;
/// A position of fewer tournament games than this is not theory.
const KNOWN_FROM: usize = 10;

/// One side's view of a game that began at the usual start.
pub(super) struct Course<'a> {
    replay: &'a Replay<'a>,
    side: Color,
    /// For each ply that was played in a known position, the share of the crowd that chose its move.
    popularity: Vec<f32>,
}

impl<'a> Course<'a> {
    pub fn new(replay: &'a Replay<'a>, side: Color) -> Self {
        let share = |(position, played): (_, &Move)| {
            let moves = crowd_moves(position);
            let all: usize = moves.iter().map(|&(_, games)| games).sum();
            let chosen = moves.iter().find(|(mv, _)| mv == played);
            (all >= KNOWN_FROM).then(|| chosen.map_or(0.5, |it| it.1 as f32) / all as f32)
        };
        Self {
            replay,
            side,
            popularity: (replay.positions.iter().zip(&replay.moves))
                .map_while(share)
                .collect(),
        }
    }

    pub fn moves(&self) -> usize {
        self.replay.moves.len().div_ceil(2)
    }

    pub fn is_drawn(&self) -> bool {
        crate::points(self.replay.game.outcome(), self.side) == Some(0.5)
    }

    /// After move `number`, or at the end of a shorter game.
    fn board(&self, number: usize) -> &Board {
        self.replay.positions[(2 * number).min(self.replay.moves.len())].board()
    }

    /// The plies of `side` up to move `last`.
    fn plies(&self, side: Color, last: usize) -> impl Iterator<Item = usize> + use<> {
        (usize::from(side.is_black())..(2 * last).min(self.replay.moves.len())).step_by(2)
    }

    /// How many own moves up to `last` are of a kind, which is given the rank as the player sees it.
    fn count(&self, last: usize, kind: impl Fn(Move, Rank) -> bool) -> f32 {
        let moves = self
            .plies(self.side, last)
            .map(|ply| self.replay.moves[ply]);
        moves
            .filter(|&mv| kind(mv, self.side.relative_rank(mv.to().rank())))
            .count() as f32
    }

    /// Advances, by move `last`, of a pawn on one of `files` to `rank` or beyond.
    pub fn pushes(&self, files: &[File], rank: Rank, last: usize) -> f32 {
        self.count(last, |mv, reached| {
            mv.role() == Role::Pawn
                && !mv.is_capture()
                && files.contains(&mv.to().file())
                && reached >= rank
        })
    }

    pub fn fianchettos(&self, last: usize) -> f32 {
        self.count(last, |mv, rank| {
            mv.role() == Role::Bishop
                && rank == Rank::Second
                && matches!(mv.to().file(), File::B | File::G)
        })
    }

    /// Quiet moves of a `role`, by move `last`, that land on `rank` or beyond.
    pub fn sorties(&self, role: Role, rank: Rank, last: usize) -> f32 {
        self.count(last, |mv, reached| {
            mv.role() == role && !mv.is_capture() && reached >= rank
        })
    }

    pub fn own_captures(&self, last: usize) -> f32 {
        self.count(last, |mv, _| mv.is_capture())
    }

    /// By either side, up to move `last`.
    pub fn captures(&self, last: usize) -> f32 {
        (32 - self.board(last).occupied().count()) as f32
    }

    pub fn first_capture(&self) -> f32 {
        let ply = self.replay.moves.iter().position(|mv| mv.is_capture());
        ply.map_or(20, |ply| (ply / 2).min(20)) as f32
    }

    pub fn pawns_on(&self, files: Bitboard, number: usize) -> f32 {
        (self.board(number).pawns() & files).count() as f32
    }

    /// Pairs of pawns that stand face to face.
    pub fn locked_pawns(&self, number: usize) -> f32 {
        let pawns = |side: Color| self.board(number).by_piece(side.pawn());
        (pawns(Color::White).shift(8) & pawns(Color::Black)).count() as f32
    }

    /// The move on which `side` castled, and on which wing.
    fn castling_of(&self, side: Color) -> Option<(usize, CastlingSide)> {
        let wing = |ply: usize| Some((ply / 2 + 1, self.replay.moves[ply].castling_side()?));
        self.plies(side, self.moves()).find_map(wing)
    }

    pub fn castling(&self) -> Option<(usize, CastlingSide)> {
        self.castling_of(self.side)
    }

    /// A game that ended first says no more than that the king had not castled yet.
    pub fn castling_move(&self) -> f32 {
        let number = self.castling().map_or(self.moves(), |(number, _)| number);
        number.min(LATEST_CASTLING) as f32
    }

    pub fn castles_by(&self, last: usize) -> bool {
        self.castling().is_some_and(|(number, _)| number <= last)
    }

    pub fn castles_long(&self) -> bool {
        self.castling().is_some_and(|it| it.1.is_queen_side())
    }

    pub fn castles_opposite(&self) -> bool {
        let wings = self.castling().zip(self.castling_of(!self.side));
        wings.is_some_and(|(own, theirs)| own.1 != theirs.1)
    }

    /// The move by which both queens were gone.
    pub fn queens_off(&self) -> Option<usize> {
        let mut positions = self.replay.positions.iter();
        (positions.position(|it| it.board().queens().is_empty())).map(|ply| ply.div_ceil(2))
    }

    pub fn moves_in_endgame(&self) -> usize {
        let phases = self.replay.phases.iter();
        phases.filter(|&&phase| phase == GamePhase::Endgame).count() / 2
    }

    /// The moves from `first` to `last` that began a pawn or two down, as the move before did.
    pub fn moves_behind(&self, first: usize, last: usize) -> f32 {
        let is_behind = |number: usize| {
            let positions = self.replay.positions.get(2 * number - 2..=2 * number + 1);
            positions.is_some_and(|held| {
                (held.iter()).all(|it| (-2..0).contains(&balance(it.board(), self.side)))
            })
        };
        (first..=last).filter(|&number| is_behind(number)).count() as f32
    }

    pub fn sacrifices(&self) -> f32 {
        let gives = |&ply: &usize| {
            let mv = self.replay.moves[ply];
            mv.is_capture() && exchange(&self.replay.positions[ply], mv) <= -2
        };
        self.plies(self.side, 30).filter(gives).count() as f32
    }

    /// The most pieces that bore on the squares around the enemy king, by move `last`.
    pub fn attackers(&self, last: usize) -> f32 {
        let most = (1..=last.min(self.moves()))
            .map(|number| king_attackers(self.board(number), self.side));
        most.max().unwrap_or(0) as f32
    }

    /// The moves for which the game stayed in known positions.
    pub fn theory_moves(&self) -> usize {
        self.popularity.len() / 2
    }

    /// How unexpected the own moves from `first` to `last` were, on average, in known positions.
    pub fn rarity(&self, first: usize, last: usize) -> f32 {
        let shares =
            (self.plies(self.side, last).skip(first - 1)).map_while(|ply| self.popularity.get(ply));
        let (sum, count) = shares.fold((0.0, 0.0), |(sum, count), share| {
            (sum - share.max(0.01).ln(), count + 1.0)
        });
        // One typical move is added, so that a game that leaves theory early is not judged on nothing.
        (sum + 1.0) / (count + 1.0)
    }

    /// The own move, among the first `last`, that the fewest played: its ply, and their share.
    pub fn rarest_move(&self, last: usize) -> Option<(usize, f32)> {
        let shares = self.plies(self.side, last);
        (shares.map_while(|ply| Some((ply, *self.popularity.get(ply)?))))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn named(&self, ply: usize) -> String {
        crate::notation::numbered(&self.replay.positions[ply], &[self.replay.moves[ply]])
    }
}
