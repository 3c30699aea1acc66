//! The people whom a name, a FIDE id, a username or a link may mean, wherever they are known.

use std::collections::HashSet;

use copychess_games::{
    Alias, FidePlayer, GameDate, Handle, Person, Profile, Rating, Site, plain_words, spelt_out,
};
use copychess_imitation::RivalSubject;
use copychess_library::{GameCounts, Library, Player, Standing, Summary};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::People;
use crate::{
    Error, Result, RivalId,
    jobs::JobId,
    lock,
    services::Listed,
    store::{self, rivals, sources},
};

/// From each place that is searched.
const MAX_FOUND: usize = 12;
const LONGEST_TEXT: usize = 200;

/// Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Reach {
    Library,
    Reference,
    /// FIDE's list, and the accounts on both sites.
    Online,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FoundPlayers {
    /// The best match first.
    pub players: Vec<FoundPlayer>,
    /// Why some place could not be searched.
    pub problems: Vec<String>,
    /// It could be a username on Chess.com, which is asked only once the account has a contact.
    pub needs_contact: bool,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FoundPlayer {
    pub alias: Alias,
    pub other_spellings: Vec<String>,
    pub federation: Option<String>,
    pub title: Option<String>,
    pub born: Option<u16>,
    pub rating: Option<Rating>,
    /// On this device or, if they are `online`, on their site.
    pub games: u32,
    pub last: Option<GameDate>,
    /// Their site has just answered for them, so their games can be downloaded.
    pub is_online: bool,
    /// Games under their bare name are counted, and someone else in FIDE's list bears it too.
    pub has_namesake: bool,
    pub is_me: bool,
    /// The rival who is them.
    pub rival: Option<RivalId>,
}

/// What one library has of someone.
struct Known {
    player: Player,
    person: Person,
    standing: Standing,
}

/// Someone whom one place gave, and what the library and the reference have of them.
struct Candidate {
    found: FoundPlayer,
    known: [Option<Known>; 2],
}

fn names(
    library: Library,
    text: &str,
    among: &GameCounts,
) -> copychess_library::Result<Vec<FoundPlayer>> {
    let found = |person: Person| FoundPlayer {
        alias: person.alias,
        ..FoundPlayer::default()
    };
    Ok(library
        .find_people(text, among, MAX_FOUND)?
        .into_iter()
        .map(found)
        .collect())
}

fn known(library: Library, alias: &Alias) -> copychess_library::Result<Option<Known>> {
    let with_standing = |(player, person)| {
        Ok(Known {
            standing: library.standing(&player)?,
            player,
            person,
        })
    };
    library.recognise(alias)?.map(with_standing).transpose()
}

impl From<FidePlayer> for FoundPlayer {
    fn from(player: FidePlayer) -> Self {
        Self {
            alias: player.alias(),
            rating: player.rating(),
            federation: Some(player.federation),
            title: player.title,
            born: player.year,
            ..Self::default()
        }
    }
}

impl From<Profile> for FoundPlayer {
    fn from(profile: Profile) -> Self {
        Self {
            rating: profile.usual_rating(),
            alias: profile.handle.into(),
            title: profile.title,
            games: profile.games,
            is_online: true,
            ..Self::default()
        }
    }
}

impl Candidate {
    fn has_games_of(&self, other: &Self) -> bool {
        let mut pairs = self.known.iter().zip(&other.known);
        pairs.any(|pair| matches!(pair, (Some(a), Some(b)) if a.player.overlaps(&b.player)))
    }

    fn is(&self, alias: &Alias) -> bool {
        self.found.alias.is(alias) || self.known.iter().flatten().any(|it| it.person.is(alias))
    }

    fn is_namesake_of(&self, other: &Self) -> bool {
        let ids = self.found.alias.fide_id.zip(other.found.alias.fide_id);
        ids.is_some_and(|(one, other)| one != other)
    }

    /// What a later place says is newer, or surer.
    fn merge(&mut self, Self { found, known }: Self) {
        let mut alias = std::mem::take(&mut self.found.alias);
        if found.alias.fide_id.is_some() && (alias.fide_id.is_none() || found.federation.is_some())
        {
            alias = found.alias.clone();
        }
        self.found = FoundPlayer { alias, ..found };
        for (own, other) in self.known.iter_mut().zip(known) {
            *own = own.take().or(other);
        }
    }

    fn describe(self, games: usize) -> FoundPlayer {
        let (mut found, mut known) = (self.found, Vec::from_iter(self.known.into_iter().flatten()));
        known.sort_by_key(|it| std::cmp::Reverse(it.standing.last));
        for Known {
            person, standing, ..
        } in known
        {
            found.rating = found.rating.or(standing.rating);
            found.title = found.title.or(standing.title);
            found.federation = found.federation.or(standing.federation);
            found.last = found.last.max(standing.last).filter(|_| !found.is_online);
            for spelling in person.spellings {
                if spelling != found.alias.name && !found.other_spellings.contains(&spelling) {
                    found.other_spellings.push(spelling);
                }
            }
        }
        found.games = found.games.max(games as u32);
        found
    }
}

fn merged(mut all: Vec<Candidate>) -> Vec<Candidate> {
    for place in 0..all.len() {
        let (one, mut others) = (&all[place], all.iter());
        all[place].found.has_namesake =
            others.any(|other| one.is_namesake_of(other) && one.has_games_of(other));
    }
    let mut people = Vec::<Candidate>::new();
    for new in all {
        let is_same = |it: &&mut Candidate| {
            it.found.alias.is(&new.found.alias) || !it.is_namesake_of(&new) && it.has_games_of(&new)
        };
        // Of two namesakes, only one whom the games give by id has a claim to a bare name.
        let is_guess = |it: &Candidate| {
            new.found.has_namesake
                && new.found.federation.is_some()
                && it.found.alias.fide_id.is_none()
        };
        match people.iter_mut().find(is_same).filter(|it| !is_guess(it)) {
            Some(same) => same.merge(new),
            None => people.push(new),
        }
    }
    people
}

/// 0 if the name has each typed word, 1 if it has words that begin so, and else 2.
fn distance(typed: &[String], player: &FoundPlayer) -> usize {
    let spellings = player.other_spellings.iter().chain([&player.alias.name]);
    let words = Vec::from_iter(spellings.flat_map(|name| plain_words(name)));
    let lacks = |fits: fn(&str, &str) -> bool| {
        !typed
            .iter()
            .all(|typed| words.iter().any(|word| fits(word, typed)))
    };
    usize::from(lacks(|word, typed| word == typed))
        + usize::from(lacks(|word, typed| word.starts_with(typed)))
}

impl People {
    /// Without a `text`, the people of the library, those of the last import first.
    pub fn find_players(&self, job: JobId, text: &str, reach: Reach) -> Result<FoundPlayers> {
        let typed = text[..text.floor_char_boundary(LONGEST_TEXT)].trim();
        let name = Handle::parse(typed, Site::Lichess).map_or(typed.into(), |it| it.username);
        self.queue.request(job, |job| {
            let mut listed = match reach {
                Reach::Online => self.services.look_up(job, typed)?,
                _ => Listed::default(),
            };
            let accounts = listed.accounts.drain(..).map(FoundPlayer::from);
            let online = Vec::from_iter(
                accounts.chain(listed.fide.drain(..).take(MAX_FOUND).map(FoundPlayer::from)),
            );
            let mut players = self.session.store().read(|db| {
                if reach != Reach::Library {
                    let search = |reference: Library| {
                        Ok(self.search(db, Some(reference), &name, online.clone()))
                    };
                    match self.session.reference().ask(search) {
                        Ok(Ok(found)) => return Ok(found),
                        // Should the fault be the library's, it shows again below.
                        Ok(Err(_)) => listed
                            .problems
                            .push(copychess_reference::Error::Damaged.into()),
                        Err(error) => listed.problems.push(error.into()),
                    }
                }
                self.search(db, None, &name, online)
            })?;
            let forms = [&name[..], &spelt_out(&name)].map(|it| Vec::from_iter(plain_words(it)));
            players.sort_by_cached_key(|player| {
                forms.iter().map(|words| distance(words, player)).min()
            });
            let mut problems =
                Vec::from_iter(listed.problems.into_iter().map(|it: Error| it.message));
            problems.dedup();
            Ok(FoundPlayers {
                players,
                problems,
                needs_contact: listed.needs_contact,
            })
        })
    }

    fn search(
        &self,
        db: &Connection,
        reference: Option<Library>,
        text: &str,
        online: Vec<FoundPlayer>,
    ) -> Result<Vec<FoundPlayer>> {
        let library = store::library(db);
        let mut all = names(library, text, &lock(&self.last_import))?;
        if let Some(reference) = reference.filter(|_| !text.is_empty()) {
            all.extend(names(reference, text, &GameCounts::default())?);
        }
        let candidate = |found: FoundPlayer| {
            let shared = reference
                .map(|it| known(it, &found.alias))
                .transpose()?
                .flatten();
            Ok(Candidate {
                known: [known(library, &found.alias)?, shared],
                found,
            })
        };
        let all = all
            .into_iter()
            .chain(online)
            .map(candidate)
            .collect::<Result<_>>()?;

        let (claims, owner, mut copied) = (library.claims()?, library.owner()?, Vec::new());
        for rival in rivals::all(db)? {
            if rival.recipe.subject == RivalSubject::Player && !rival.own {
                let aliases = sources::of(db, rival.id)?
                    .into_iter()
                    .filter_map(|it| it.source.alias());
                copied.extend(aliases.map(|alias| (alias, rival.id)));
            }
        }
        let describe = |mut it: Candidate| {
            it.found.is_me = claims.iter().any(|alias| it.is(alias))
                || it.known[0]
                    .as_ref()
                    .is_some_and(|own| own.player.overlaps(&owner));
            it.found.rival = copied
                .iter()
                .find(|(alias, _)| it.is(alias))
                .map(|&(_, id)| id);
            let games = match (&it.known, reference) {
                ([Some(own), Some(shared)], Some(reference)) => count_once(
                    library.games_of(&own.player)?,
                    reference.games_of(&shared.player)?,
                ),
                _ => it
                    .known
                    .iter()
                    .flatten()
                    .map(|known| known.person.games)
                    .sum(),
            };
            Ok(it.describe(games))
        };
        merged(all).into_iter().map(describe).collect()
    }
}

/// Of one player's games, those of one day, length and result are taken for the same, unread.
fn count_once(own: Vec<Summary>, shared: Vec<Summary>) -> usize {
    let key = |game: &Summary| {
        (
            game.date().map(GameDate::without_time),
            game.plies,
            game.outcome.winner(),
        )
    };
    let keys = HashSet::<_>::from_iter(shared.iter().map(key));
    shared.len() + own.iter().filter(|game| !keys.contains(&key(game))).count()
}
