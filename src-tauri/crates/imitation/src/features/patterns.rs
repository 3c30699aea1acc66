//! The cheap patterns by which every legal move is ranked for the shortlist.

use shakmaty::{Bitboard, ByRole, Move, Position, Role, attacks};

use super::{
    attack_maps::{passed_squares, screens},
    context::{Context, class, kind, kind_or_none, material_class, sign_class, size_class, wing},
    exchange::{exchange, gain},
};
use crate::position_context::{board_key, mix, path};

pub const PATTERNS: usize = 20;

/// The number of weights that patterns are hashed into.
pub const PATTERN_SLOTS: usize = 1 << 19;

/// Patterns from this one on are so many that their collisions would drown the
/// others, so they hash into a half of their own.
pub const FIRST_RARE: usize = 16;

/// One move's slots.
pub type Patterns = [u32; PATTERNS];

macro_rules! key {
    ($($part:expr),+) => {{ let mut key = 0u64; $(key = key << 8 | ($part) as u64;)+ key }};
}

pub fn patterns(context: &Context, moves: &[Move]) -> Vec<Patterns> {
    let shared = PatternContext::new(context);
    moves.iter().map(|&mv| shared.at(mv)).collect()
}

struct PatternContext<'a> {
    context: &'a Context<'a>,
    targets: ByRole<Bitboard>,
    discoverers: Bitboard,
    passed: Bitboard,
    /// The attackers of our most threatened piece, and the squares that block them.
    threat: (Bitboard, Bitboard),
    last_moves: [u64; 2],
    opening_key: Option<u64>,
    pawn_key: Option<u64>,
}

impl<'a> PatternContext<'a> {
    fn new(context: &'a Context<'a>) -> Self {
        let Context {
            board,
            us,
            position_context,
            ..
        } = *context;
        let threat = context.most_threatened.map(|victim| {
            let attackers = board.attacks_to(victim, !us, board.occupied());
            let lines = attackers
                .into_iter()
                .map(|attacker| attacks::between(attacker, victim));
            (
                attackers,
                lines.fold(Bitboard::EMPTY, |all, line| all | line),
            )
        });
        let last_move = |age: usize| {
            position_context.recent_moves[age]
                .map_or(0, |mv| key!(mv.role(), context.square(path(mv).1)))
        };
        Self {
            context,
            targets: ByRole::new_with(|role| context.maps.targets(board, us, role)),
            discoverers: screens(board, context.their_king, us),
            passed: passed_squares(board, us),
            threat: threat.unwrap_or_default(),
            last_moves: [last_move(0), last_move(1)],
            opening_key: (position_context.ply < 14).then(|| board_key(board)),
            pawn_key: (position_context.ply < 26)
                .then(|| context.oriented(position_context.position.our(Role::Pawn))),
        }
    }

    fn at(&self, mv: Move) -> Patterns {
        let context = self.context;
        let Context {
            board,
            us,
            position_context,
            ..
        } = *context;
        let (origin, target) = path(mv);
        let (from, to) = (context.square(origin), context.square(target));
        let (role, phase) = (mv.role(), context.phase());
        let (ours, theirs) = (&context.maps.reach[us], &context.maps.reach[!us]);

        let contested = theirs.once.contains(target) || theirs.once.contains(origin);
        let net = if contested {
            exchange(board, us, mv)
        } else {
            gain(mv)
        };
        let safe = net >= 0;
        let victim = kind_or_none(mv.capture());
        let landed = mv.promotion().unwrap_or(role);
        let reach = attacks::attacks(target, landed.of(us), board.occupied().without(origin));
        let gained = reach & !board.attacks_from(origin);
        let check = reach.contains(context.their_king);
        let their_ring = attacks::king_attacks(context.their_king);
        let hits = reach & self.targets[role] & !board.kings();
        let kinds = |squares: Bitboard| {
            let present = |role| usize::from((squares & board.by_role(role)).any()) << kind(role);
            if squares.is_empty() {
                0
            } else {
                Role::ALL.into_iter().map(present).sum()
            }
        };

        let danger = size_class(
            context
                .most_threatened
                .map_or(0, |square| context.stake(square)),
        );
        let remedy = match context.most_threatened {
            Some(square) if square == origin => 1,
            Some(_) if self.threat.0.contains(target) => 2,
            Some(_) if self.threat.1.contains(target) => 3,
            Some(square) if gained.contains(square) => 4,
            Some(_) if (gained & self.threat.0).any() => 5,
            _ => 0,
        };
        let recapture = context.their_last == Some(target);
        let hits_last = context
            .their_last
            .is_some_and(|square| gained.contains(square));
        let arrival = position_context.arrivals[origin as usize];
        let age = arrival.map_or(5, |arrival| {
            class(position_context.ply - arrival.ply, &[3, 5, 9, 17])
        });
        let goes_back = arrival.is_some_and(|arrival| arrival.from == target);
        let near = attacks::king_attacks(target).without(origin);
        let pawns_near = |side| context.oriented(near & board.pawns() & board.by_color(side));
        let pressed = board.by_color(us) & theirs.once;
        let exact = key!(role, from, to);
        let keys = [
            key!(exact, phase, us),
            key!(
                role,
                victim,
                material_class(net),
                check,
                recapture,
                kind_or_none(mv.promotion())
            ),
            key!(
                role,
                size_class(context.stake(origin)),
                sign_class(net),
                theirs.once.contains(origin),
                victim > 0
            ),
            key!(role, kinds(hits), hits.more_than_one(), safe, hits_last),
            key!(role, danger, remedy, safe, check, victim > 0),
            key!(
                role,
                context.offset(context.their_king, target),
                phase,
                safe
            ),
            key!(role, context.offset(context.our_king, target), phase),
            key!(
                role,
                to,
                wing(context.our_king),
                wing(context.their_king),
                phase
            ),
            key!(role, age, goes_back, phase, context.rank(origin) == 0),
            key!(
                role,
                self.passed.contains(target),
                to / 8,
                phase,
                safe,
                theirs.once.contains(target)
            ),
            key!(
                role,
                kinds(gained & pressed),
                (gained & context.en_prise & pressed).any(),
                safe
            ),
            key!(
                role,
                kinds(gained & board.by_color(!us)),
                (gained & board.by_color(!us) & ours.once).any(),
                safe,
                phase
            ),
            key!(
                role,
                check,
                self.discoverers.contains(origin),
                (reach & their_ring & ours.twice).any(),
                (reach & their_ring).count(),
                safe,
                ours.twice.contains(target)
            ),
            key!(
                role,
                victim,
                sign_class(net),
                material_class(context.balance),
                theirs.once.contains(target)
            ),
            key!(
                role,
                (reach & !board.by_color(us)).count() / 2,
                (board.attacks_from(origin) & !board.by_color(us)).count() / 2,
                phase
            ),
            key!(
                role,
                context.offset(context.their_last.unwrap_or(target), target),
                safe,
                self.last_moves[0] >> 8
            ),
            mix(mix(pawns_near(us), 1), pawns_near(!us)) ^ key!(role, to),
            if position_context.ply < 30 {
                self.last_moves[1] << 24 | exact
            } else {
                0
            },
            self.pawn_key.map_or(0, |pawns| mix(pawns, 2) ^ exact),
            self.opening_key.map_or(0, |position| position ^ exact),
        ];
        std::array::from_fn(|pattern| {
            const HALF: u64 = PATTERN_SLOTS as u64 / 2;
            let slot = mix(keys[pattern], (pattern as u64) << 58) % HALF;
            (slot + if pattern >= FIRST_RARE { HALF } else { 0 }) as u32
        })
    }
}
