//! Reading files into the reference games. One thread reads and packs them while another stores them.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Seek},
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, SyncSender, sync_channel},
    thread,
    time::UNIX_EPOCH,
};

use copychess_chess::Game;
use copychess_games::{
    Alias, Entry, GameDate, GameReader, ReadError, ReadPlace, SkipReason, files_in_folder,
    prelude::*, read_file,
};
use copychess_library::{BATCH, Filing, GameSet, NewGame, SourceKey};
use serde::Serialize;
use shakmaty::Color;

use crate::{Editor, Error, Progress, Result, Watcher, source::Source};

/// Each transaction writes most pages of the indexes again, so they are long.
const BATCHES_IN_A_TRANSACTION: usize = 16;

/// Gives a file's name, and the file. They are opened one at a time, as there may be thousands.
pub type Open<'a> = Box<dyn FnOnce() -> (String, io::Result<File>) + 'a>;

pub enum Input<'a> {
    File(Open<'a>),
    /// A file, or a folder of them.
    Path(PathBuf),
}

/// What came of one file or month.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Added {
    pub name: String,
    pub games: u32,
    /// How many of those were not there before.
    pub new: u32,
    pub engine_games: u32,
    pub skipped: u32,
}

#[derive(Default)]
struct Batch {
    games: Vec<NewGame<'static>>,
    engine_games: u32,
    skipped: u32,
    problem: Option<String>,
    /// Where the next one begins, and the share of the file that lies before that.
    place: ReadPlace,
    fraction: f32,
    is_last: bool,
}

/// Which games of a file are kept, and in what form.
struct Choice {
    month: Option<GameDate>,
    /// With all their family keys.
    players: Option<(Vec<Alias>, HashSet<String>)>,
}

impl Choice {
    fn is_wanted(&self, game: &Game) -> bool {
        let Some((players, keys)) = &self.players else {
            return true;
        };
        let is_chosen = |alias: Alias| {
            alias.family_keys().iter().any(|key| keys.contains(key))
                && players.iter().any(|player| player.may_be(&alias))
        };
        (Color::ALL.into_iter()).any(|side| game.alias(side).is_some_and(is_chosen))
    }

    /// Notes and scores would take ten times the room of the moves.
    fn trim(&self, mut game: Game) -> Game {
        game.comment.clear();
        for ply in &mut game.plies {
            (ply.annotation, ply.eval) = (None, None);
        }
        if let (
            None,
            Some(GameDate {
                year,
                month: Some(month),
                ..
            }),
        ) = (game.date(), self.month)
        {
            game.tags.set("Date", format!("{year}.{month:02}.??"));
        }
        game
    }
}

/// Ends early once nobody takes the batches.
fn read(mut reader: GameReader, mut file: &File, choice: &Choice, batches: &SyncSender<Batch>) {
    let length = file.metadata().map_or(0, |file| file.len()).max(1);
    loop {
        let (mut batch, mut entries) = (Batch::default(), 0);
        for entry in reader.by_ref().take(BATCH) {
            entries += 1;
            match entry.map(|Entry { game, .. }| game) {
                Ok(Ok(game)) if game.plies.is_empty() || !choice.is_wanted(&game) => {}
                Ok(Ok(game)) if Color::ALL.iter().any(|&side| game.is_program(side)) => {
                    batch.engine_games += 1;
                }
                Ok(Ok(game)) => batch.games.push(NewGame::for_reference(choice.trim(game))),
                Ok(Err(SkipReason::Unreadable(why))) => batch.problem = Some(why),
                Ok(Err(_)) => batch.skipped += 1,
                Err(error) => batch.problem = Some(error.to_string()),
            }
        }
        (batch.place, batch.is_last) = (reader.place(), entries < BATCH);
        batch.fraction = file.stream_position().unwrap_or(0) as f32 / length as f32;
        if batches.send(batch).is_err() || entries < BATCH {
            return;
        }
    }
}

fn name_of(path: &Path) -> String {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let name = whole.file_name().unwrap_or(whole.as_os_str());
    name.to_string_lossy().into_owned()
}

impl Editor {
    /// Reads the files that are not in yet. One that cannot be read costs none of the others.
    pub fn add(&mut self, inputs: Vec<Input>, watcher: Watcher) -> Result<()> {
        let (mut files, mut problems) = (Vec::new(), Vec::new());
        for input in inputs {
            match input {
                Input::File(open) => files.push((None, open)),
                Input::Path(path) => match path.is_dir().then(|| files_in_folder(&path)) {
                    Some(Err(error)) => problems.push(format!("{}: {error}", name_of(&path))),
                    inside => {
                        let collection = name_of(&path);
                        for file in inside.and_then(Result::ok).unwrap_or(vec![path]) {
                            let open: Open = Box::new(|| (name_of(&file), File::open(file)));
                            files.push((Some(collection.clone()), open));
                        }
                    }
                },
            }
        }
        let count = files.len() as f32;
        for (index, (collection, open)) in files.into_iter().enumerate() {
            let (name, file) = open();
            let file = file.and_then(|file| Ok((file.metadata()?, file)));
            let outcome = match file {
                Ok((metadata, file)) => {
                    let changed = metadata
                        .modified()
                        .ok()
                        .and_then(|at| at.duration_since(UNIX_EPOCH).ok());
                    let source = Source {
                        version: format!(
                            "{} {}",
                            metadata.len(),
                            changed.unwrap_or_default().as_nanos()
                        ),
                        name: name.clone(),
                        collection: collection.unwrap_or_else(|| name.clone()),
                        ..Source::default()
                    };
                    self.add_file(source, file, watcher, &|share| {
                        (index as f32 + share) / count
                    })?
                }
                Err(error) => Some(ReadError::Open(error).to_string()),
            };
            problems.extend(outcome.map(|why| format!("{name}: {why}")));
        }
        match problems.is_empty() {
            true => Ok(()),
            false => Err(Error::Incomplete(problems)),
        }
    }

    /// Reads what is left of `wanted`. Gives why it could not be read to its end, if so.
    /// `overall` turns the share of the file into that of the whole change.
    pub(crate) fn add_file(
        &mut self,
        wanted: Source,
        file: File,
        watcher: Watcher,
        overall: &dyn Fn(f32) -> f32,
    ) -> Result<Option<String>> {
        watcher.ensure_wanted()?;
        let mut source = self.resume(wanted)?;
        if !source.state.is_done {
            let Source {
                name,
                place,
                month,
                players,
                ..
            } = source.state.clone();
            // A second handle shares the reader's position in the file.
            let handle = file.try_clone()?;
            let reader = read_file(&name, file).and_then(|it| it.main_lines().starting_at(place));
            let reader = match reader {
                Ok(reader) => reader,
                Err(error) => return Ok(Some(error.to_string())),
            };
            let keys = players
                .iter()
                .flatten()
                .flat_map(Alias::family_keys)
                .collect();
            let choice = Choice {
                month,
                players: players.map(|players| (players, keys)),
            };
            let tell = |games, share: f32| {
                let (name, fraction) = (&name[..], overall(share.min(1.0)));
                (watcher.tell)(Progress::Reading {
                    name,
                    games,
                    fraction,
                });
            };
            tell(source.state.games, 0.0);
            thread::scope(|scope| {
                let (sender, batches) = sync_channel(1);
                scope.spawn(move || read(reader, &handle, &choice, &sender));
                while !source.state.is_done {
                    watcher.ensure_wanted()?;
                    self.store(&mut source, &batches, watcher, &tell)?;
                }
                Ok::<_, Error>(())
            })?;
        }
        let Source {
            name,
            games,
            engine_games,
            skipped,
            problem,
            ..
        } = source.state;
        if source.key.is_none() {
            let engines = (engine_games > 0).then(|| "it holds only engines' games".into());
            return Ok(problem
                .or(engines)
                .or(Some("no games were found that could be read".into())));
        }
        let new = source.new;
        (watcher.tell)(Progress::Done(&Added {
            name,
            games,
            new,
            engine_games,
            skipped,
        }));
        Ok(problem)
    }

    fn resume(&mut self, wanted: Source) -> Result<Reading> {
        self.finish_removals()?;
        self.write(|library| {
            let is_it = |(_, known): &(SourceKey, Source)| {
                (&known.collection, &known.name, &known.version)
                    == (&wanted.collection, &wanted.name, &wanted.version)
            };
            let (key, known) = library.sources()?.into_iter().find(is_it).unzip();
            let state = match known {
                Some(known) if known.players == wanted.players => known,
                // It is read again for other players, and keeps the games that it had.
                Some(Source { games, .. }) => Source { games, ..wanted },
                None => wanted,
            };
            let games = library.games_from(key.filter(|_| !state.is_done))?;
            Ok(Reading {
                key,
                state,
                games,
                new: 0,
            })
        })
    }

    /// One transaction: some batches, and the place that they reach.
    fn store(
        &mut self,
        source: &mut Reading,
        batches: &Receiver<Batch>,
        watcher: Watcher,
        tell: &dyn Fn(u32, f32),
    ) -> Result<()> {
        let (state, mut ids, mut has_read) = (&mut source.state, Vec::new(), false);
        self.write(|library| {
            library.import_batches(&mut |file| {
                for batch in batches.iter().take(BATCHES_IN_A_TRANSACTION) {
                    for filed in file(&batch.games)? {
                        source.new += u32::from(filed.outcome == Filing::New);
                        ids.extend(source.games.insert(filed.id).then_some(filed.id));
                    }
                    state.engine_games += batch.engine_games;
                    state.skipped += batch.skipped;
                    state.problem = state.problem.take().or(batch.problem);
                    (state.place, state.is_done, has_read) = (batch.place, batch.is_last, true);
                    tell(state.games + ids.len() as u32, batch.fraction);
                    if watcher.stop.is_cancelled() {
                        break;
                    }
                }
                Ok(())
            })?;
            state.games += ids.len() as u32;
            // A file that gave nothing is not worth listing, but a month must not be fetched again.
            if state.games > 0 || state.month.is_some() {
                let key = *source.key.insert(library.save_source(source.key, state)?);
                library.add_to_source(key, ids)?;
            }
            Ok(())
        })?;
        // Only if the reading thread has panicked, which its scope then passes on.
        has_read.then_some(()).ok_or(Error::Stopped)
    }
}

/// A source that is being read.
struct Reading {
    /// None until it is stored.
    key: Option<SourceKey>,
    state: Source,
    games: GameSet,
    new: u32,
}
