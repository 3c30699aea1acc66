//! The real model, on the recordings of `tests/speech`.

use std::{fs::File, io::Cursor, path::PathBuf, sync::LazyLock};

use copychess_speech::{Recogniser, Sound, SpeechError, interpret};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use shakmaty::Chess;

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
fn silence_and_a_hum_are_nothing() {
    let hum: Vec<f32> = (0..32_000)
        .map(|at| (at as f32 / 10.0).sin() / 4.0)
        .collect();
    for samples in [&[][..], &[0.0; 16_000], &[f32::NAN; 16_000], &hum] {
        assert_eq!(heard(&Sound::new(samples, 16_000).unwrap()), None);
    }
}

#[test]
fn a_file_is_heard_alike_at_any_rate_depth_and_volume() {
    let original: Vec<i16> = WavReader::new(recording("knight-to-f3"))
        .unwrap()
        .into_samples()
        .map(Result::unwrap)
        .collect();
    for (sample_rate, channels, bits_per_sample, sample_format, volume) in [
        (8_000, 1, 16, SampleFormat::Int, 1.0),
        (44_100, 2, 24, SampleFormat::Int, 0.05),
        (48_000, 1, 32, SampleFormat::Float, 1.0),
    ] {
        let mut file = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(
            &mut file,
            WavSpec {
                channels,
                sample_rate,
                bits_per_sample,
                sample_format,
            },
        )
        .unwrap();
        let second = sample_rate as usize;
        // With ten seconds of silence first.
        for frame in 0..10 * second + original.len() * second / 16_000 {
            let at = frame
                .checked_sub(10 * second)
                .map(|frame| frame * 16_000 / second);
            let sample = at.map_or(0.0, |at| volume * f32::from(original[at]) / 32_768.0);
            for _ in 0..channels {
                match sample_format {
                    SampleFormat::Float => writer.write_sample(sample),
                    SampleFormat::Int => {
                        writer.write_sample((sample * (1 << (bits_per_sample - 1)) as f32) as i32)
                    }
                }
                .unwrap();
            }
        }
        writer.finalize().unwrap();
        let sound = Sound::from_wav(&file.get_ref()[..]).unwrap();
        assert_eq!(
            heard(&sound).as_deref(),
            Some("knight to f3"),
            "{sample_rate}"
        );
    }
}

#[test]
fn what_is_no_recording_is_refused() {
    assert!(matches!(
        Sound::from_wav(&b"1. e4 e5 2. Nf3"[..]),
        Err(SpeechError::NotWav(_))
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
