//! Tags that reference games share: an event's, a player's and an opening's are each stored once.
//! The owner's games keep their own, so that each row is whole in a backup or a rescue.

use std::hash::BuildHasher;

use copychess_chess::Tags;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{
    Library, Result,
    change::Change,
    packed::{Packed, write_tag},
    sql,
};

/// As many as fit in four bytes of a packed game.
const IDS: u64 = 1 << 28;

fn set_of(tag: &str) -> Option<usize> {
    match tag {
        "Event" | "Site" | "Date" | "UTCDate" | "TimeControl" | "Variant" | "StudyName" => Some(0),
        "ECO" | "Opening" | "Variation" => Some(1),
        "White" | "WhiteTitle" | "WhiteFideId" | "WhiteTeam" | "WhiteFed" => Some(2),
        "Black" | "BlackTitle" | "BlackFideId" | "BlackTeam" | "BlackFed" => Some(3),
        _ => (["Event", "Broadcast", "Source"].iter())
            .any(|start| tag.starts_with(start))
            .then_some(0),
    }
}

/// The game's own tags, and the sets.
pub(crate) fn split(tags: &Tags) -> (String, Vec<String>) {
    let (mut own, mut sets) = (String::new(), vec![String::new(); 4]);
    for (name, value) in tags.iter() {
        write_tag(
            set_of(name).map_or(&mut own, |set| &mut sets[set]),
            name,
            value,
        );
    }
    sets.retain(|set| !set.is_empty());
    (own, sets)
}

impl Change<'_> {
    /// Stores the set if it is new.
    pub fn tag_set_id(&mut self, text: &str) -> Result<u32> {
        if let Some(&id) = self.tag_sets.get(text) {
            return Ok(id);
        }
        // The hash only spares an index: another would store a set twice, and lose nothing.
        let mut id = (FxBuildHasher.hash_one(text) % IDS) as u32;
        loop {
            match self.library.tag_set(id)? {
                Some(other) if other == text => break,
                Some(_) => id += 1,
                None => {
                    sql::run(
                        self.library.0,
                        "INSERT INTO tag_sets VALUES (?, ?)",
                        (id, text),
                    )?;
                    break;
                }
            }
        }
        self.tag_sets.insert(text.into(), id);
        Ok(id)
    }
}

impl Library<'_> {
    pub(crate) fn tag_set(self, id: u32) -> Result<Option<String>> {
        Ok(sql::value(
            self.0,
            "SELECT text FROM tag_sets WHERE id = ?",
            [id],
        )?)
    }

    pub(crate) fn drop_unused_tag_sets(self) -> Result<()> {
        let ids = sql::column(self.0, "SELECT id FROM tag_sets", [])?;
        let mut unused = FxHashSet::<u32>::from_iter(ids);
        let mut query = self.0.prepare("SELECT packed FROM games")?;
        let mut games = query.query([])?;
        while let Some(row) = games.next()? {
            for id in Packed::read(row.get_ref(0)?.as_blob().unwrap_or_default())?.tag_sets {
                unused.remove(&id);
            }
        }
        for id in unused {
            sql::run(self.0, "DELETE FROM tag_sets WHERE id = ?", [id])?;
        }
        Ok(())
    }
}
