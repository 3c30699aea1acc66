//! `copychess hear`

use std::{
    env,
    fmt::{self, Display},
    fs::File,
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use copychess_chess::uci_of;
use copychess_speech::{
    MODEL_BYTES, MODEL_URL, Meaning, ModelStore, Recogniser, Sound, SpokenCommand, interpret,
};
use serde::Serialize;

use crate::{
    data_folder,
    flags::{Format, Start},
};

/// Recognise a spoken move or command, as the app would.
#[derive(clap::Args)]
pub struct Args {
    /// A WAV file
    file: PathBuf,
    #[command(flatten)]
    start: Start,
    /// The folder of a Whisper model, in place of the app's
    #[arg(long, value_name = "PATH")]
    speech_model: Option<PathBuf>,
    /// Fetch the app's speech model from its makers, if it is not here yet
    #[arg(long, conflicts_with = "speech_model")]
    download: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Default, Serialize)]
struct Report {
    heard: String,
    #[serde(rename = "move")]
    uci: Option<String>,
    confirm: bool,
    kind: &'static str,
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doubt = if self.confirm {
            ", but the app would ask first"
        } else {
            ""
        };
        match &self.uci {
            _ if self.heard.is_empty() => f.write_str("No move or command was heard."),
            Some(uci) => write!(f, "{}: {uci}{doubt}", self.heard),
            None => write!(f, "{}: {}{doubt}", self.heard, self.kind),
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let position = args.start.position()?;
    let read = || anyhow::Ok(Sound::from_wav(File::open(&args.file)?)?);
    let sound = read().with_context(|| format!("cannot read {}", args.file.display()))?;
    let guesses = recogniser(&args)?.recognise(&sound);
    let Some(hearing) = interpret(&guesses, Some(&position)) else {
        return args.format.print(&Report {
            kind: "nothing",
            ..Report::default()
        });
    };
    let (kind, uci) = match (&hearing.phrase.meaning, &hearing.moves[..]) {
        (Meaning::Command(_), _) => ("command", None),
        (Meaning::Placing(_), _) => ("squares", None),
        (Meaning::Question, _) => ("question", None),
        (Meaning::Move(_), []) => ("illegal", None),
        (Meaning::Move(_), &[only]) => ("move", Some(uci_of(only))),
        (Meaning::Move(_), _) => ("ambiguous", None),
    };
    args.format.print(&Report {
        heard: hearing.phrase.to_string(),
        uci,
        confirm: hearing.confirm
            || kind == "ambiguous"
            || hearing.phrase.meaning == Meaning::Command(SpokenCommand::Resign),
        kind,
    })
}

fn recogniser(args: &Args) -> Result<Recogniser> {
    if let Some(path) = &args.speech_model {
        // The weights' own file stands for its folder.
        return Ok(Recogniser::load(
            path.parent().filter(|_| path.is_file()).unwrap_or(path),
        )?);
    }
    let store = ModelStore::in_data_folder(&data_folder::path()?);
    if store.folder().is_none() {
        let megabytes = MODEL_BYTES.div_ceil(1_000_000);
        ensure!(
            args.download,
            "there is no speech model yet: --download fetches it ({megabytes} MB), and --speech-model names a folder that has one"
        );
        let (url, mut told) = (
            env::var("COPYCHESS_SPEECH_URL").unwrap_or(MODEL_URL.into()),
            0,
        );
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(store.download(
            &url,
            copychess_games::Patience::default().retry,
            |bytes| {
                let tenths = 10 * bytes / MODEL_BYTES;
                if std::mem::replace(&mut told, tenths) != tenths {
                    eprintln!("Fetching the speech model: {tenths}0% of {megabytes} MB");
                }
            },
        ))?;
    }
    Ok(store.load()?)
}
