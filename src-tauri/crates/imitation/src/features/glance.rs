//! The cheap patterns by which every legal move is ranked for the shortlist.

use shakmaty::{Bitboard, ByRole, Move, Position, Role, attacks};

use super::{
    exchange::{exchange, gain},
    outlook::{Outlook, class, kind, kind_or_none, material_class, sign_class, size_class, wing},
    survey::{passed_squares, screens},
};
use crate::moment::{board_key, mix, path};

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

pub fn patterns(outlook: &Outlook, moves: &[Move]) -> Vec<Patterns> {
    let glance = Glance::new(outlook);
    moves.iter().map(|&mv| glance.at(mv)).collect()
}

struct Glance<'a> {
    outlook: &'a Outlook<'a>,
    targets: ByRole<Bitboard>,
    discoverers: Bitboard,
    passed: Bitboard,
    /// The attackers of our most threatened piece, and the squares that block them.
    menace: (Bitboard, Bitboard),
    last_moves: [u64; 2],
    opening_key: Option<u64>,
    pawn_key: Option<u64>,
}

impl<'a> Glance<'a> {
    fn new(outlook: &'a Outlook<'a>) -> Self {
        let Outlook {
            board, us, moment, ..
        } = *outlook;
        let menace = outlook.most_threatened.map(|victim| {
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
            moment.recent_moves[age].map_or(0, |mv| key!(mv.role(), outlook.square(path(mv).1)))
        };
        Self {
            outlook,
            targets: ByRole::new_with(|role| outlook.survey.targets(board, us, role)),
            discoverers: screens(board, outlook.their_king, us),
            passed: passed_squares(board, us),
            menace: menace.unwrap_or_default(),
            last_moves: [last_move(0), last_move(1)],
            opening_key: (moment.ply < 14).then(|| board_key(board)),
            pawn_key: (moment.ply < 26).then(|| outlook.oriented(moment.position.our(Role::Pawn))),
        }
    }

    fn at(&self, mv: Move) -> Patterns {
        let outlook = self.outlook;
        let Outlook {
            board, us, moment, ..
        } = *outlook;
        let (origin, target) = path(mv);
        let (from, to) = (outlook.square(origin), outlook.square(target));
        let (role, phase) = (mv.role(), outlook.phase());
        let (ours, theirs) = (&outlook.survey.reach[us], &outlook.survey.reach[!us]);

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
        let check = reach.contains(outlook.their_king);
        let their_ring = attacks::king_attacks(outlook.their_king);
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
            outlook
                .most_threatened
                .map_or(0, |square| outlook.stake(square)),
        );
        let remedy = match outlook.most_threatened {
            Some(square) if square == origin => 1,
            Some(_) if self.menace.0.contains(target) => 2,
            Some(_) if self.menace.1.contains(target) => 3,
            Some(square) if gained.contains(square) => 4,
            Some(_) if (gained & self.menace.0).any() => 5,
            _ => 0,
        };
        let recapture = outlook.their_last == Some(target);
        let hits_last = outlook
            .their_last
            .is_some_and(|square| gained.contains(square));
        let arrival = moment.arrivals[origin as usize];
        let age = arrival.map_or(5, |arrival| class(moment.ply - arrival.ply, &[3, 5, 9, 17]));
        let goes_back = arrival.is_some_and(|arrival| arrival.from == target);
        let near = attacks::king_attacks(target).without(origin);
        let pawns_near = |side| outlook.oriented(near & board.pawns() & board.by_color(side));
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
                size_class(outlook.stake(origin)),
                sign_class(net),
                theirs.once.contains(origin),
                victim > 0
            ),
            key!(role, kinds(hits), hits.more_than_one(), safe, hits_last),
            key!(role, danger, remedy, safe, check, victim > 0),
            key!(
                role,
                outlook.offset(outlook.their_king, target),
                phase,
                safe
            ),
            key!(role, outlook.offset(outlook.our_king, target), phase),
            key!(
                role,
                to,
                wing(outlook.our_king),
                wing(outlook.their_king),
                phase
            ),
            key!(role, age, goes_back, phase, outlook.rank(origin) == 0),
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
                (gained & outlook.en_prise & pressed).any(),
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
                material_class(outlook.balance),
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
                outlook.offset(outlook.their_last.unwrap_or(target), target),
                safe,
                self.last_moves[0] >> 8
            ),
            mix(mix(pawns_near(us), 1), pawns_near(!us)) ^ key!(role, to),
            if moment.ply < 30 {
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
