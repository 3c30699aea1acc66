//! Finding the people whom someone means by what they type.

use std::fmt;

use copychess_chess::Game;

use super::{
    Alias, People, Person, PlayerGame, PlayerTally, fide_id_in,
    name::{Name, plain_words, searchable, spelt_out},
};
use crate::Site;

const NEAR_NAMES: usize = 5;
/// Past this many, only names like the wanted one are counted, which bounds the memory.
const MAX_ALIASES: usize = 50_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownPlayer {
    pub name: String,
    /// The likeliest names meant, best first.
    pub near: Vec<String>,
    /// The name fits all of `near`, who are different people.
    pub is_shared: bool,
}

impl fmt::Display for UnknownPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, near, .. } = self;
        let list = near.join("\", \"");
        if self.is_shared {
            return write!(
                f,
                "\"{name}\" could be \"{list}\": give the full name, or the FIDE id as fide:NUMBER"
            );
        }
        write!(f, "no player is called \"{name}\" in these games")?;
        if near.is_empty() {
            return write!(f, ", which name no players");
        }
        write!(f, "; the nearest names are \"{list}\"")
    }
}

/// A search for one player in a stream of games: `NAME`, `lichess:NAME`, `chesscom:NAME`
/// or a FIDE id.
pub struct Wanted {
    typed: String,
    alias: Alias,
    words: Vec<String>,
    tally: PlayerTally,
}

/// Whom a name stands for: one person, or the accounts of that name on both sites.
pub struct Named(pub Vec<Person>);

impl Named {
    /// The game from their side, if they played in it.
    pub fn claim(&self, game: Game) -> Option<PlayerGame> {
        let side = self.0.iter().find_map(|person| person.side_in(&game))?;
        Some(PlayerGame { game, side })
    }
}

impl Wanted {
    pub fn new(typed: &str) -> Self {
        let typed = typed.trim();
        let on = |site, name| Alias {
            site: Some(site),
            ..Alias::spelling(name)
        };
        let alias = match typed.split_once(':') {
            Some(("lichess", name)) => on(Site::Lichess, name),
            Some(("chesscom", name)) => on(Site::ChessCom, name),
            _ => Alias {
                fide_id: fide_id_in(typed),
                ..Alias::spelling(typed)
            },
        };
        let mut words: Vec<_> = searchable(&alias.name).collect();
        words.retain(|word| word.len() > 1);
        Self {
            typed: typed.to_owned(),
            alias,
            words,
            tally: PlayerTally::default(),
        }
    }

    pub fn count(&mut self, game: &Game) {
        if self.tally.aliases() < MAX_ALIASES {
            return self.tally.add(game);
        }
        let mut tally = std::mem::take(&mut self.tally);
        tally.add_only(game, |alias| self.may_be(alias));
        self.tally = tally;
    }

    pub fn alias(&self) -> &Alias {
        &self.alias
    }

    /// Counts someone whose games are kept elsewhere.
    pub fn count_person(&mut self, person: &Person) {
        for alias in person.aliases() {
            self.tally.count(alias.clone(), person.games);
        }
    }

    fn may_be(&self, alias: &Alias) -> bool {
        alias.is(&self.alias) || searchable(&alias.name).any(|w| self.words.contains(&w))
    }

    /// By any spelling, or by a surname that only they have.
    pub fn find(mut self) -> Result<Named, UnknownPlayer> {
        let people = self.tally.people();
        let players = people.players();
        let is_certain = self.alias.identity().is_some();
        let mut found: Vec<_> = (players.iter())
            .filter(|person| {
                // A number may be a username too.
                is_certain && person.is(&self.alias)
                    || self.alias.site.is_none()
                        && (person.spellings.iter())
                            .any(|s| s.eq_ignore_ascii_case(&self.alias.name))
            })
            .cloned()
            .collect();
        if found.is_empty() && !is_certain {
            self.tally.count(self.alias.clone(), 0);
            let joined = self.tally.people();
            found.extend(joined.of(&self.alias).filter(|p| p.games > 0).cloned());
        }
        if found.is_empty() && !is_certain {
            let surname = people.umlauts.parse(&format!("{},", self.alias.name));
            let is_it = |name: &Name| name.has_given_name() && name.surname() == surname.surname();
            let has_it =
                |name: &Name| is_it(name) || name.with_particles().is_some_and(|it| is_it(&it));
            let namesakes = players.iter().filter(|p| p.names.iter().any(has_it));
            found.extend(namesakes.filter(|_| !surname.has_given_name()).cloned());
        }
        let are_accounts = found
            .iter()
            .all(|p| !p.names[0].has_given_name() && p.alias.fide_id.is_none());
        if found.len() == 1 || !found.is_empty() && are_accounts {
            return Ok(Named(found));
        }
        let is_shared = !found.is_empty();
        let near = if is_shared {
            found.iter().collect()
        } else {
            nearest(players, &self.alias.name)
        };
        Err(UnknownPlayer {
            name: self.typed,
            near: (near.iter().take(NEAR_NAMES))
                .map(|person: &&Person| person.alias.to_string())
                .collect(),
            is_shared,
        })
    }
}

impl People {
    /// Those whose surname and given name, or initial, `text` gives. `stretched` also lets a
    /// given name stand for someone of whom the games have only an initial.
    pub fn called(&self, text: &str, stretched: bool) -> Vec<&Person> {
        let mut readings = self.umlauts.parse(text).readings();
        readings.extend(Name::parse(&spelt_out(text)).readings());
        readings.retain(Name::has_given_name);
        let fits = |person: &&Person| {
            readings.iter().any(|typed| {
                let kin = person
                    .names
                    .iter()
                    .filter(|n| n.surname() == typed.surname());
                kin.max_by_key(|name| name.fullness()).is_some_and(|name| {
                    name.family() == typed.family()
                        && name.fits(typed)
                        && (stretched || name.fullness() >= typed.fullness())
                })
            })
        };
        self.players().iter().filter(fits).collect()
    }
}

fn nearest<'a>(players: &'a [Person], wanted: &str) -> Vec<&'a Person> {
    fn parts(name: &str) -> Vec<String> {
        let words: Vec<_> = plain_words(&name[..name.floor_char_boundary(100)]).collect();
        let whole = words.join(" ");
        let long = words.into_iter().filter(|word| word.len() > 2);
        long.chain([whole]).collect()
    }
    let wanted = parts(wanted);
    let mut players: Vec<_> = players.iter().collect();
    players.sort_by_cached_key(|player| {
        let likeness = (parts(&player.alias.name).iter())
            .flat_map(|a| wanted.iter().map(move |b| strsim::jaro_winkler(a, b)))
            .fold(0.0, f64::max);
        // Coarse steps, so that among equally near names those with more games stay first.
        -(likeness.max(0.7) * 20.0) as i32
    });
    players
}
