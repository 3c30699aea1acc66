//! Finding games.

use std::{cmp::Reverse, collections::BTreeMap, hash::BuildHasher};

use copychess_chess::PlayerSide;
use copychess_games::Alias;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use shakmaty::{Color, KnownOutcome, Outcome};
use ts_rs::TS;

use crate::{
    GameId, Library, Player, Result, Summary, sql,
    words::{self, MatchMode, Term},
};

/// The default finds every game.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct LibraryQuery<Opponent> {
    /// People, dates, and whole words of the event, site and opening; or a FEN, whole or in part.
    pub text: String,
    pub origin: Option<GameOrigin>,
    pub opponent: Option<Opponent>,
    /// Someone who played in the game, under any spelling.
    pub person: Option<Alias>,
    pub result: Option<ResultFilter>,
    /// The family, without the variation.
    pub opening: Option<String>,
    /// The owner's, among their own games. Else that of `person`, of the first player in `text`,
    /// or again the owner's.
    pub colour: Option<PlayerSide>,
    pub order: GameOrder,
}

impl<Opponent> Default for LibraryQuery<Opponent> {
    fn default() -> Self {
        let (text, origin, person, result, opening, colour, order) = Default::default();
        Self {
            text,
            origin,
            opponent: None,
            person,
            result,
            opening,
            colour,
            order,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum GameOrigin {
    Played,
    Imported,
    /// The owner's, wherever they were played.
    Own,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ResultFilter {
    Won,
    Lost,
    Drawn,
    WhiteWon,
    BlackWon,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum GameOrder {
    #[default]
    Newest,
    Oldest,
    /// By the sum of the two ratings.
    Strongest,
    Longest,
}

#[derive(Default)]
pub struct Found {
    /// Each game with what it sorts by.
    games: Vec<(u64, GameId)>,
    /// How each of the owner's games among them ended, with their side.
    pub own_results: Vec<(Outcome, Color)>,
    /// Whether the text was a FEN.
    pub is_position: bool,
}

impl Found {
    pub fn total(&self) -> u32 {
        self.games.len() as u32
    }

    /// `limit` games from `offset` on, in the query's order.
    pub fn page(&mut self, offset: usize, limit: usize) -> Vec<GameId> {
        let order = |&game: &(u64, GameId)| Reverse(game);
        let mut rest = &mut self.games[..];
        if offset.saturating_add(limit) < rest.len() {
            rest = rest.select_nth_unstable_by_key(offset + limit, order).0;
        }
        rest.sort_unstable_by_key(order);
        rest.iter().skip(offset).map(|&(_, id)| id).collect()
    }

    /// Leaves out the games that came after `last`, and gives a hash of the rest in any order.
    pub fn fingerprint_up_to(&mut self, last: GameId) -> u32 {
        self.games.retain(|&(_, id)| id <= last);
        let hashes = self
            .games
            .iter()
            .map(|(_, id)| FxBuildHasher.hash_one(id) as u32);
        hashes.fold(self.total(), |sum, hash| {
            sum.wrapping_add(hash.wrapping_mul(hash | 1))
        })
    }

    pub fn last_id(&self) -> GameId {
        self.games
            .iter()
            .map(|&(_, id)| id)
            .max()
            .unwrap_or(GameId(0))
    }
}

impl Library<'_> {
    pub fn find<O: Serialize>(self, query: &LibraryQuery<O>) -> Result<Found> {
        // The work is not generic, so that it is optimised with this crate.
        let opponent = query.opponent.as_ref().map(sql::json);
        let (text, person, opening) = (
            query.text.clone(),
            query.person.clone(),
            query.opening.clone(),
        );
        let LibraryQuery {
            origin,
            result,
            colour,
            order,
            ..
        } = *query;
        self.search(&LibraryQuery {
            text,
            origin,
            opponent,
            person,
            result,
            opening,
            colour,
            order,
        })
    }

    fn search(self, query: &LibraryQuery<String>) -> Result<Found> {
        let text = query.text.trim();
        if let Some(positions) = words::positions(text) {
            let mut games = BTreeMap::new();
            for position in positions {
                self.games_at(&position, None, |game, _| games.extend([(game.id, game)]))?;
            }
            let found = self.filter(query, &[], Some(games.into_values().collect()))?;
            return Ok(Found {
                is_position: true,
                ..found
            });
        }
        let mut found = Found::default();
        for mode in MatchMode::ALL
            .into_iter()
            .take(if text.is_empty() { 1 } else { usize::MAX })
        {
            let terms = self.terms(text, mode)?;
            found = self.filter(query, &terms, None)?;
            if found.total() > 0 {
                break;
            }
        }
        Ok(found)
    }

    /// The games, of `candidates` if there are any, that have all the `terms` and pass the query's filters.
    fn filter(
        self,
        query: &LibraryQuery<String>,
        terms: &[Term],
        mut candidates: Option<Vec<Summary>>,
    ) -> Result<Found> {
        let (owner, person) = (
            self.owner()?,
            query
                .person
                .as_ref()
                .map(|alias| self.player(alias))
                .transpose()?,
        );
        let ids = |sql, value: &String| {
            sql::column(self.0, sql, [value]).map(FxHashSet::<u32>::from_iter)
        };
        let against = (query.opponent.as_ref())
            .map(|it| ids("SELECT id FROM games WHERE opponent = ?", it))
            .transpose()?;
        let openings = (query.opening.as_ref())
            .map(|it| ids("SELECT id FROM labels WHERE family = ?", it))
            .transpose()?;
        let is_own =
            against.is_some() || matches!(query.origin, Some(GameOrigin::Own | GameOrigin::Played));
        let mut named = terms
            .iter()
            .map(|term| &term.player)
            .filter(|player| !player.is_nobody());
        let subject = person.as_ref().or(named.next()).filter(|_| !is_own);

        // A player's games are listed, so the others need not be read.
        let only_player = terms
            .iter()
            .find(|term| term.is_only_a_player())
            .map(|term| &term.player);
        match person.as_ref().or(only_player) {
            _ if candidates.is_some() => {}
            Some(player) => candidates = Some(self.games_of(player)?),
            None if is_own => {
                candidates = Some(self.own_games()?.into_iter().map(|own| own.0).collect())
            }
            None => {}
        }

        let mut found = Found::default();
        let consider = |game: Summary| {
            let own = owner.own_side(&game);
            let side_of = |player: &Player| player.side_in(&game);
            let is_wanted = terms.iter().all(|term| term.matches(&game))
                && query.origin.is_none_or(|origin| match origin {
                    GameOrigin::Played => game.played_as.is_some(),
                    GameOrigin::Imported => game.played_as.is_none(),
                    GameOrigin::Own => own.is_some(),
                })
                && query
                    .result
                    .is_none_or(|result| result.admits(game.outcome, own))
                && query
                    .colour
                    .is_none_or(|colour| subject.map_or(own, side_of) == Some(colour.into()))
                && person
                    .as_ref()
                    .is_none_or(|person| side_of(person).is_some())
                && against.as_ref().is_none_or(|ids| ids.contains(&game.id.0))
                && openings
                    .as_ref()
                    .is_none_or(|ids| ids.contains(&game.opening));
            if is_wanted {
                found.games.push((query.order.key(&game), game.id));
                found
                    .own_results
                    .extend(own.map(|side| (game.outcome, side)));
            }
        };
        match candidates {
            Some(games) => games.into_iter().for_each(consider),
            None => self.each_summary(consider)?,
        }
        Ok(found)
    }

    /// How many games each family of openings has, by name.
    pub fn openings(self) -> Result<BTreeMap<String, u32>> {
        let (mut by_label, mut families) = (FxHashMap::<u32, u32>::default(), BTreeMap::new());
        self.each_summary(|game| *by_label.entry(game.opening).or_default() += 1)?;
        let query = "SELECT id, family FROM labels WHERE family IS NOT NULL";
        for (id, family) in sql::rows(self.0, query, [])? {
            if let Some(games) = by_label.get(&id) {
                *families.entry(family).or_default() += games;
            }
        }
        Ok(families)
    }
}

impl ResultFilter {
    fn admits(self, outcome: Outcome, own_side: Option<Color>) -> bool {
        let winner = match self {
            Self::Drawn => return outcome == Outcome::Known(KnownOutcome::Draw),
            Self::Won => own_side,
            Self::Lost => own_side.map(|side| !side),
            Self::WhiteWon => Some(Color::White),
            Self::BlackWon => Some(Color::Black),
        };
        winner.is_some() && outcome.winner() == winner
    }
}

impl GameOrder {
    /// The highest comes first, and of equals the newest.
    #[inline]
    fn key(self, game: &Summary) -> u64 {
        let then_newest = |number: u16| u64::from(number) << 40 | game.date_key;
        match self {
            Self::Newest => game.date_key,
            // With the id, so that games of one day come in the order that they were added.
            Self::Oldest => !((game.date_key << 24) | (u64::from(game.id.0) & 0xff_ffff)),
            Self::Strongest => then_newest(game.ratings.white + game.ratings.black),
            Self::Longest => then_newest(game.plies),
        }
    }
}
