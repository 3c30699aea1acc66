//! The real model, on the recordings of `tests/speech`.

use std::{fs::File, path::PathBuf, sync::LazyLock};

use copychess_speech::{Grammar, Recogniser, Sound, SpeechError, interpret};
use shakmaty::Chess;
use waveadapter::WavReader;

const RECORDINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/speech");

pub fn model_folder() -> PathBuf {
    let tools = std::env::var_os("COPYCHESS_TOOLS").map(PathBuf::from);
    tools
        .unwrap_or(std::env::home_dir().unwrap().join(".cache/copychess"))
        .join("whisper-tiny")
}

static MODEL: LazyLock<Recogniser> =
    LazyLock::new(|| Recogniser::load(&model_folder()).expect("run scripts/setup.sh --tests"));

fn recording(name: &str) -> File {
    File::open(format!("{RECORDINGS}/{name}.wav")).unwrap()
}

fn heard(sound: &Sound) -> Option<String> {
    Some(
        interpret(&MODEL.recognise(sound), Some(&Chess::new()))?
            .phrase
            .to_string(),
    )
}

#[test]
fn moves_and_commands_are_heard_and_other_talk_is_not() {
    for (name, expected) in [
        ("knight-to-f3", Some("knight to f3")),
        ("queen-to-hotel-5", Some("queen to h5")),
        ("where-are-my-rooks", Some("where are my rooks")),
        ("resign", Some("resign")),
        ("is-there-any-coffee-left", None),
    ] {
        assert_eq!(
            heard(&Sound::from_wav(recording(name)).unwrap()).as_deref(),
            expected
        );
    }
}

#[test]
fn squares_are_heard_where_they_are_asked_for_and_a_move_stays_a_move() {
    for (name, expected) in [
        ("bravo-2-golf-2", "b2 g2"),
        ("white-king-on-alpha-1", "white king on a1"),
        ("done", "done"),
        ("knight-to-f3", "knight to f3"),
    ] {
        let sound = Sound::from_wav(recording(name)).unwrap();
        let hearing = interpret(&MODEL.recognise_as(&sound, Grammar::Squares), None);
        assert_eq!(hearing.unwrap().phrase.to_string(), expected);
    }
}

#[test]
fn silence_and_a_hum_are_nothing() {
    let hum: Vec<f32> = (0..32_000)
        .map(|at| (at as f32 / 10.0).sin() / 4.0)
        .collect();
    for samples in [&[][..], &[0.0; 16_000], &[f32::NAN; 16_000], &hum] {
        assert_eq!(heard(&Sound::new(samples, 16_000).unwrap()), None);
    }
}

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;

/// "Knight to f3" after two seconds of silence, with a header of 44 bytes.
fn wav(rate: u32, channels: u16, format: u16, bits: u16, volume: f32) -> Vec<u8> {
    let mut reader = WavReader::new(recording("knight-to-f3")).unwrap();
    let spoken: Vec<f32> = reader.read_all_to_float().unwrap().take_data();
    let original = [vec![0.0; 32_000], spoken].concat();
    let mut data = Vec::new();
    for frame in 0..original.len() * rate as usize / 16_000 {
        let sample = volume * original[frame * 16_000 / rate as usize];
        let bytes = match (format, bits) {
            (FLOAT, 64) => f64::from(sample).to_le_bytes().to_vec(),
            (FLOAT, _) => sample.to_le_bytes().to_vec(),
            _ => ((sample * i32::MAX as f32) as i32).to_le_bytes()[4 - usize::from(bits / 8)..]
                .to_vec(),
        };
        data.extend(bytes.repeat(channels.into()));
    }
    let (length, frame) = (data.len() as u32, channels * bits / 8);
    let parts: [&[u8]; 13] = [
        b"RIFF",
        &(length + 36).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame)).to_le_bytes(),
        &frame.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        &data,
    ];
    parts.concat()
}

fn is_knight_to_f3(file: &[u8]) -> bool {
    heard(&Sound::from_wav(file).unwrap()).as_deref() == Some("knight to f3")
}

#[test]
fn a_file_is_heard_alike_at_any_rate_depth_and_volume() {
    for (rate, channels, format, bits, volume) in [
        (8_000, 1, INTEGER, 16, 1.0),
        (44_100, 2, INTEGER, 24, 0.05),
        (48_000, 1, FLOAT, 32, 1.0),
        (16_000, 2, FLOAT, 64, 1.0),
    ] {
        assert!(
            is_knight_to_f3(&wav(rate, channels, format, bits, volume)),
            "{rate}"
        );
    }
}

#[test]
fn a_streamed_file_is_heard_whatever_length_its_header_gives() {
    for length in [u32::MAX, 0x7fff_ffff, 0] {
        let mut file = wav(16_000, 2, INTEGER, 16, 1.0);
        for at in [4, 40] {
            file[at..at + 4].copy_from_slice(&length.to_le_bytes());
        }
        file.pop();
        assert!(is_knight_to_f3(&file), "{length}");
    }
}

#[test]
fn what_is_no_recording_is_refused() {
    assert!(matches!(
        Sound::from_wav(&b"1. e4 e5 2. Nf3"[..]),
        Err(SpeechError::NotWav)
    ));
    let mp3 = wav(16_000, 1, 0x55, 16, 1.0);
    assert!(matches!(
        Sound::from_wav(&mp3[..]),
        Err(SpeechError::Compressed)
    ));
    assert!(matches!(
        Sound::new(&[0.0], 100),
        Err(SpeechError::Rate(100))
    ));
    assert!(matches!(
        Sound::new(&vec![0.0; 61 * 8_000], 8_000),
        Err(SpeechError::TooLong)
    ));
}
