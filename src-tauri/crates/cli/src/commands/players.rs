//! `copychess players`

use std::fmt::{self, Display};

use anyhow::Result;
use copychess_coach::notation::counted;
use copychess_games::{GameDate, Person};
use copychess_library::GameCounts;
use serde::Serialize;

use crate::{data_folder, flags::Format};

/// Find people in the reference games, the best match first.
#[derive(clap::Args)]
pub struct Args {
    /// A name in any spelling, the beginning of one, or a FIDE id or link
    #[arg(required = true)]
    text: Vec<String>,
    /// List no more than so many
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    players: Vec<Found>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Found {
    name: String,
    fide_id: Option<u32>,
    title: Option<String>,
    federation: Option<String>,
    rating: Option<u16>,
    games: usize,
    last: Option<GameDate>,
    spellings: Vec<String>,
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.players.is_empty() {
            return f.write_str("The reference games have nobody of that name.");
        }
        for player in &self.players {
            let facts = [
                player.title.clone(),
                player.federation.clone(),
                player.rating.map(|rating| format!("rated {rating}")),
                player.fide_id.map(|id| format!("FIDE id {id}")),
                Some(counted(player.games, "game")),
                player.last.map(|last| format!("last {last}")),
            ];
            writeln!(
                f,
                "{}: {}",
                player.name,
                Vec::from_iter(facts.into_iter().flatten()).join(", ")
            )?;
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<()> {
    let players = data_folder::reference()?.ask(|library| {
        let found = |person: Person| {
            let standing = library.standing(&library.player(&person.alias)?)?;
            Ok(Found {
                name: person.alias.name,
                fide_id: person.alias.fide_id,
                title: standing.title,
                federation: standing.federation,
                rating: standing.rating.map(|rating| rating.value),
                games: person.games,
                last: standing.last,
                spellings: person.spellings,
            })
        };
        let people =
            library.find_people(&args.text.join(" "), &GameCounts::default(), args.limit)?;
        people.into_iter().map(found).collect::<Result<Vec<_>, _>>()
    })?;
    if let (true, Err(advice)) = (players.is_empty(), data_folder::filled_reference()) {
        eprintln!("{advice}");
    }
    args.format.print(&Report { players })
}
