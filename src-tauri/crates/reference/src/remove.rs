//! Taking a source out again. A game that another source has too stays.

use copychess_library::{BATCH, SourceKey};

use crate::{Editor, Error, Progress, Result, Watcher, source::Source};

const GAMES_IN_A_TRANSACTION: usize = 8 * BATCH;

impl Editor {
    /// `name` is a [`Collection`](crate::Collection)'s.
    pub fn remove(&mut self, name: &str, watcher: Watcher) -> Result<()> {
        let mut sources = self.reference.ask(|library| library.sources::<Source>())?;
        let all = sources.len();
        sources.retain(|(_, source)| source.collection == name);
        match sources.len() {
            0 => return Err(Error::NoSuchSource(name.into())),
            count if count == all => return self.remove_all(),
            _ => {}
        }
        self.write(|library| {
            for (key, mut source) in sources {
                (source.is_being_removed, source.is_done) = (true, false);
                library.save_source(Some(key), &source)?;
            }
            Ok(())
        })?;
        self.erase_removed(&|fraction| {
            (watcher.tell)(Progress::Removing { fraction });
            watcher.ensure_wanted()
        })
    }

    /// A removal that was interrupted has left a source with only some of its games.
    pub(crate) fn finish_removals(&mut self) -> Result<()> {
        self.erase_removed(&|_| Ok(()))
    }

    fn erase_removed(&mut self, go_on: &dyn Fn(f32) -> Result<()>) -> Result<()> {
        let sources = self.write(|library| library.sources::<Source>())?;
        let keys = |is_removed: bool| -> Vec<SourceKey> {
            let chosen = sources
                .iter()
                .filter(|it| it.1.is_being_removed == is_removed);
            chosen.map(|&(key, _)| key).collect()
        };
        if keys(true).is_empty() {
            return Ok(());
        }
        let ids: Vec<_> = self.write(|library| {
            let (theirs, kept) = (
                library.games_from(keys(true))?,
                library.games_from(keys(false))?,
            );
            Ok(theirs.iter().filter(|&id| !kept.contains(id)).collect())
        })?;
        for (index, batch) in ids.chunks(GAMES_IN_A_TRANSACTION).enumerate() {
            go_on((index * GAMES_IN_A_TRANSACTION) as f32 / ids.len() as f32)?;
            self.write(|library| library.erase(batch, |_| false))?;
        }
        self.write(|library| library.forget_sources(&keys(true)))?;
        self.shrink()
    }
}
