//! Counting games by alias, and sorting the aliases into people.

use std::cmp::Reverse;

use copychess_chess::Game;
use rustc_hash::{FxHashMap, FxHashSet};
use shakmaty::Color;

use super::{
    Alias, People, Person,
    name::{Family, Name, Umlauts, share_a_word},
};
use crate::prelude::*;

/// "Anand,V" joins one of several people only if that one has this many times the games
/// of the rest together.
const CLEAR_LEAD: usize = 4;

/// Counts players over a stream of games without keeping the games.
#[derive(Clone, Debug, Default)]
pub struct PlayerTally {
    games: FxHashMap<Alias, usize>,
    /// The opponents of each who have a word of their name, and so might be taken for them.
    met: FxHashMap<Alias, FxHashSet<Alias>>,
}

struct Spelling<'a> {
    alias: &'a Alias,
    games: usize,
    name: Name,
    met: Option<&'a FxHashSet<Alias>>,
}

/// The spellings of one person.
#[derive(Default)]
struct Group<'a> {
    spellings: Vec<&'a Spelling<'a>>,
    games: usize,
}

impl PlayerTally {
    pub fn add(&mut self, game: &Game) {
        self.add_only(game, |_| true);
    }

    pub(super) fn add_only(&mut self, game: &Game, wanted: impl Fn(&Alias) -> bool) {
        let [white, black] =
            [Color::White, Color::Black].map(|side| game.alias(side).filter(&wanted));
        let black = black.filter(|black| Some(black) != white.as_ref());
        if let (Some(white), Some(black)) = (&white, &black) {
            self.meet(white, black);
        }
        for alias in white.into_iter().chain(black) {
            self.count(alias, 1);
        }
    }

    /// Two who played each other are never one person, however alike their names.
    pub fn meet(&mut self, one: &Alias, other: &Alias) {
        if one.identity().is_some() && other.identity().is_some() {
            return;
        }
        if share_a_word(&one.name, &other.name) {
            for (one, other) in [(one, other), (other, one)] {
                self.met
                    .entry(one.clone())
                    .or_default()
                    .insert(other.clone());
            }
        }
    }

    /// Counts `games` more under one alias. With none, it only joins whoever it is a spelling of.
    pub fn count(&mut self, alias: Alias, games: usize) {
        *self.games.entry(alias).or_default() += games;
    }

    pub fn aliases(&self) -> usize {
        self.games.len()
    }

    pub fn people(&self) -> People {
        let mut umlauts = Umlauts::default();
        self.games
            .keys()
            .for_each(|alias| umlauts.learn(&alias.name));
        let families = self.families(&umlauts);

        let mut groups: Vec<Group> = Vec::new();
        let mut identified = FxHashMap::default();
        // A FIDE id joins spellings of different families, so those who have one come first.
        let mut members: Vec<Vec<usize>> = vec![Vec::new(); families.len()];
        for (family, members) in families.iter().zip(&mut members) {
            for spelling in family {
                if let Some(identity) = spelling.alias.identity() {
                    let index = *identified.entry(identity).or_insert(groups.len());
                    join(&mut groups, members, index, spelling);
                }
            }
        }
        for (family, members) in families.iter().zip(&mut members) {
            let unsure: Vec<_> = (family.iter())
                .filter(|spelling| spelling.alias.identity().is_none())
                .collect();
            for spelling in &unsure {
                let index = owner(spelling, &unsure, members, &groups).unwrap_or(groups.len());
                join(&mut groups, members, index, spelling);
            }
        }
        People::new(groups.into_iter().map(Group::person).collect(), umlauts)
    }

    /// Each family's spellings, fullest first, in an order that does not depend on the input's.
    fn families(&self, umlauts: &Umlauts) -> Vec<Vec<Spelling<'_>>> {
        let mut spellings: Vec<_> = (self.games.iter())
            .map(|(alias, &games)| Spelling {
                alias,
                games,
                name: umlauts.parse(&alias.name),
                met: self.met.get(alias),
            })
            .collect();
        // Names whose surname is certain go first, and settle the word order of the others.
        spellings.sort_by_cached_key(|s| {
            let alias = (
                &s.alias.name,
                s.alias.fide_id,
                s.alias.site.map(|site| site as u8),
            );
            (
                s.name.order_unknown,
                s.name.with_particles().is_some(),
                Reverse(s.games),
                alias,
            )
        });
        let mut places: FxHashMap<Family, usize> = FxHashMap::default();
        let mut families: Vec<Vec<Spelling>> = Vec::new();
        for mut spelling in spellings {
            if spelling.name.order_unknown || spelling.name.with_particles().is_some() {
                let support = |name: &Name| -> usize {
                    let family = places.get(&name.family()).map(|&place| &families[place]);
                    let fitting = family.into_iter().flatten().filter(|s| s.name.fits(name));
                    fitting.map(|s| s.games + 1).sum()
                };
                let readings = spelling.name.readings().into_iter();
                if let Some(best) = readings.filter(|n| support(n) > 0).max_by_key(support) {
                    spelling.name = best;
                }
            }
            let place = *places
                .entry(spelling.name.family())
                .or_insert(families.len());
            families.resize_with(families.len().max(place + 1), Vec::new);
            families[place].push(spelling);
        }
        for family in &mut families {
            family.sort_by_key(|s| Reverse(s.name.fullness()));
        }
        families
    }
}

/// From each person's aliases with their games, as they were sorted before.
impl FromIterator<Vec<(Alias, usize)>> for People {
    fn from_iter<I: IntoIterator<Item = Vec<(Alias, usize)>>>(people: I) -> Self {
        let (people, mut umlauts) = (Vec::from_iter(people), Umlauts::default());
        people
            .iter()
            .flatten()
            .for_each(|(alias, _)| umlauts.learn(&alias.name));
        let person = |aliases: &Vec<(Alias, usize)>| {
            let mut spellings = Vec::from_iter(aliases.iter().map(|(alias, games)| Spelling {
                alias,
                games: *games,
                name: umlauts.parse(&alias.name),
                met: None,
            }));
            spellings.sort_by_key(|spelling| spelling.alias.identity().is_none());
            let games = spellings.iter().map(|spelling| spelling.games).sum();
            Group {
                spellings: spellings.iter().collect(),
                games,
            }
            .person()
        };
        People::new(people.iter().map(person).collect(), umlauts.clone())
    }
}

/// Adds a spelling to the group at `index`, which is a new one if it is past the end.
fn join<'a>(
    groups: &mut Vec<Group<'a>>,
    members: &mut Vec<usize>,
    index: usize,
    spelling: &'a Spelling<'a>,
) {
    groups.resize_with(groups.len().max(index + 1), Group::default);
    groups[index].spellings.push(spelling);
    groups[index].games += spelling.games;
    if !members.contains(&index) {
        members.push(index);
    }
}

/// Which of a family's `members` a spelling with no FIDE id and no site belongs to, if that is clear.
fn owner(
    spelling: &Spelling,
    unsure: &[&Spelling],
    members: &[usize],
    groups: &[Group],
) -> Option<usize> {
    let name = &spelling.name;
    let fitting: Vec<_> = (members.iter())
        .filter(|&&index| !groups[index].excludes(spelling))
        .filter_map(|&index| Some((index, groups[index].fullest_of(name)?)))
        .filter(|(_, fullest)| fullest.fits(name))
        .collect();
    let holding = |wanted: &dyn Fn(&Group, &Name) -> bool| -> Vec<usize> {
        let found = fitting
            .iter()
            .filter(|(index, n)| wanted(&groups[*index], n));
        found.map(|(index, _)| *index).collect()
    };
    let same = holding(&|_, fullest| fullest.fullness() == name.fullness());
    let fuller = holding(&|_, fullest| fullest.fullness() > name.fullness());
    // A group that was opened for this very name has already been found unclear.
    if let Some(&index) = (same.iter()).find(|&&index| groups[index].identified().is_none()) {
        return Some(index);
    }
    let candidates = if same.is_empty() { fuller } else { same };
    if let Some(&leader) = candidates.iter().max_by_key(|&&index| groups[index].games) {
        let all: usize = candidates.iter().map(|&index| groups[index].games).sum();
        let lead = groups[leader].games;
        return (lead >= CLEAR_LEAD * (all - lead)).then_some(leader);
    }
    // "Rao,V" with a FIDE id takes in "Rao, Vikram", unless "Rao, Vijay" could be the one.
    let &[(index, shorter)] = &fitting[..] else {
        return None;
    };
    let is_rival = |other: &&Spelling| other.name.fits(shorter) && !other.name.fits(name);
    (!unsure.iter().any(is_rival)).then_some(index)
}

impl Group<'_> {
    fn excludes(&self, stranger: &Spelling) -> bool {
        self.spellings.iter().any(|own| {
            own.name.is_other_generation(&stranger.name)
                || own.met.is_some_and(|met| met.contains(stranger.alias))
        })
    }

    fn fullest_of(&self, relative: &Name) -> Option<&Name> {
        let names = self.spellings.iter().map(|spelling| &spelling.name);
        names
            .filter(|name| name.surname() == relative.surname())
            .max_by_key(|name| name.fullness())
    }

    fn identified(&self) -> Option<&Alias> {
        let first = self.spellings[0].alias;
        (first.fide_id.is_some() || first.site.is_some()).then_some(first)
    }

    fn person(mut self) -> Person {
        let known = self.identified().cloned().unwrap_or_default();
        self.spellings.sort_by_key(|s| {
            let (fullness, name) = (s.name.fullness(), &s.alias.name);
            (s.games == 0, Reverse(fullness), Reverse(s.games), name)
        });
        let mut spellings: Vec<String> = Vec::new();
        for Spelling { alias, games, .. } in &self.spellings {
            if (*games > 0 || self.games == 0) && !spellings.contains(&alias.name) {
                spellings.push(alias.name.clone());
            }
        }
        Person {
            alias: Alias {
                name: spellings[0].clone(),
                ..known
            },
            spellings,
            games: self.games,
            aliases: self.spellings.iter().map(|s| s.alias.clone()).collect(),
            names: self.spellings.iter().map(|s| s.name.clone()).collect(),
        }
    }
}
