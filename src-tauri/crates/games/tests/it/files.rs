//! Compressions and encodings.

use std::io::{Cursor, Write};

use copychess_games::{ReadError, SkipReason, read_bytes, read_path};
use sevenz_rust2::{ArchiveEntry, ArchiveWriter, SourceReader};
use shakmaty::Color;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::support::{MOVES, only_game, pgn, read};

fn games(count: usize) -> Vec<u8> {
    let one = |n: usize| pgn(&[("White", &n.to_string())], &format!("{MOVES} 1-0"));
    (0..count).map(one).collect::<String>().into()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn bzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn zip(method: CompressionMethod, members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        let options = SimpleFileOptions::default().compression_method(method);
        writer.start_file(*name, options).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn seven_zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    let entry = |&(name, content)| {
        (
            ArchiveEntry::new_file(name),
            SourceReader::<&[u8]>::from(content),
        )
    };
    let (entries, contents) = members.iter().map(entry).unzip();
    writer.push_archive_entries(entries, contents).unwrap();
    writer.finish().unwrap().into_inner()
}

/// One small file of each compressed kind.
pub fn packed(text: &[u8]) -> [Vec<u8>; 5] {
    let zipped = zip(CompressionMethod::DEFLATE, &[("a.pgn", text)]);
    [
        gzip(text),
        bzip(text),
        zstd(text),
        zipped,
        seven_zip(&[("a.pgn", text)]),
    ]
}

fn refusal(bytes: Vec<u8>) -> String {
    let entries = read_bytes(bytes).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    entries.unwrap_err().to_string()
}

#[test]
fn compression_is_told_by_content_and_joined_streams_are_read_to_the_end() {
    let text = games(3);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("misnamed.txt");
    for bytes in packed(&text) {
        std::fs::write(&path, bytes).unwrap();
        let from_disk: Vec<_> = read_path(&path).unwrap().map(|e| e.unwrap().game).collect();
        assert_eq!(from_disk, read(text.clone()));
    }
    for pack in [gzip, bzip, zstd] {
        assert_eq!(read(pack(&text).repeat(2)), read(text.repeat(2)));
    }
    assert!(matches!(
        read_path(&folder.path().join("absent")),
        Err(ReadError::Open(_))
    ));
}

#[test]
fn a_zip_gives_every_pgn_member_even_after_a_bad_one() {
    let members: [(&str, &[u8]); 5] = [
        ("broken.pgn", b"\0\x01\x02"),
        ("club/ONE.PGN", &games(2)),
        ("__MACOSX/club/._ONE.PGN", b"\0\x05"),
        ("readme.txt", b"1. e4 e5"),
        ("two.pgn.gz", &gzip(&games(1))),
    ];
    let entries = read(zip(CompressionMethod::STORE, &members));
    assert!(
        matches!(&entries[..], [Err(SkipReason::Unreadable(why)), Ok(_), Ok(_), Ok(_)] if why.contains("broken.pgn")),
        "{entries:?}"
    );
}

#[test]
fn a_zip_member_that_cannot_be_unpacked_says_why() {
    let packed = zip(CompressionMethod::BZIP2, &[("a.pgn", &games(3))]);
    assert_eq!(read(packed.clone()), read(games(3)));
    // The flags and the method, in the member's header and then in the directory.
    for (field, value, message) in [(6, 1, "locked with a password"), (8, 14, "unusual method")] {
        let mut bytes = packed.clone();
        let listed = bytes.windows(4).rposition(|part| part == b"PK\x01\x02");
        bytes[field] = value;
        bytes[listed.unwrap() + field + 2] = value;
        let given = refusal(bytes);
        assert!(given.contains(message), "{given}");
    }
}

#[test]
fn a_file_larger_than_the_window_loses_nothing_at_the_seams() {
    let padding = format!("[Annotator \"{}\"]\n", "x".repeat(3000));
    let text = String::from_utf8(games(3000))
        .unwrap()
        .replace("]\n", &format!("]\n{padding}"));
    let entries = read(text);
    assert_eq!(entries.len(), 3000);
    for (n, game) in entries.into_iter().map(Result::unwrap).enumerate() {
        assert_eq!(
            (game.player(Color::White), game.plies.len()),
            (&*n.to_string(), 25)
        );
    }
}

#[test]
fn a_file_cut_short_keeps_its_whole_games_and_says_so() {
    let whole = gzip(&games(400));
    for length in (whole.len() / 2..).take(20) {
        let mut entries = read(&whole[..length]);
        let last = entries.pop().unwrap().unwrap_err().to_string();
        assert!(last.contains("damaged or cut short"), "{last}");
        assert!(entries.len() > 100);
        assert!(
            entries
                .iter()
                .all(|game| game.as_ref().unwrap().plies.len() == 25)
        );
    }
}

#[test]
fn a_changed_byte_in_a_zip_is_noticed() {
    let mut bytes = zip(CompressionMethod::STORE, &[("a.pgn", &games(9))]);
    let digit = bytes.windows(3).position(|part| part == b"\"7\"").unwrap() + 1;
    bytes[digit] = b'1';
    assert!(
        read(bytes)
            .pop()
            .unwrap()
            .unwrap_err()
            .to_string()
            .contains("damaged")
    );
}

#[test]
fn what_is_not_pgn_is_refused_by_name() {
    let text = games(1);
    for (bytes, message) in [
        (b"\xfd7zXZ\0\0".to_vec(), "an xz file"),
        (b"%PDF-1.7".to_vec(), "a PDF document"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), "binary data"),
        (
            b"1\0.\0e\x004\0".to_vec(),
            "UTF-16 without its byte-order mark",
        ),
        (zstd(&[0; 100_000]), "binary data"),
        (
            zip(CompressionMethod::STORE, &[("a.doc", b"x")]),
            "no .pgn file",
        ),
        (
            zip(CompressionMethod::STORE, &[("a.cbh", b"x")]),
            "a ChessBase database",
        ),
        (seven_zip(&[("a.si5", b"x")]), "a SCID database"),
        (
            seven_zip(&[("a.pgn", &text)])[..80].to_vec(),
            "damaged or cut short",
        ),
        (zstd(&text)[..40].to_vec(), "damaged or cut short"),
        (
            zip(CompressionMethod::STORE, &[("a.pgn", &text)])[..80].to_vec(),
            "damaged or cut short",
        ),
        (gzip(&gzip(&gzip(&gzip(&text)))), "more than 3 times"),
    ] {
        let given = refusal(bytes);
        assert!(given.contains(message), "{given}");
    }
}

#[test]
fn names_survive_every_encoding() {
    let text = |name| pgn(&[("White", name)], &MOVES.replace(" Nf6", " 1…Nf6"));
    let utf16 =
        |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let (western, russian) = ("Grünfeld, Ernö", "Таль, Михаил");
    let files: [(Vec<u8>, _); 6] = [
        (format!("\u{feff}{}", text(western)).into(), western),
        (
            encoding_rs::WINDOWS_1252.encode(&text(western)).0.into(),
            western,
        ),
        (
            encoding_rs::WINDOWS_1251.encode(&text(russian)).0.into(),
            russian,
        ),
        (
            utf16(format!("\u{feff}{}", text(russian)), u16::to_le_bytes),
            russian,
        ),
        (
            utf16(format!("\u{feff}{}", text(russian)), u16::to_be_bytes),
            russian,
        ),
        (
            gzip(&utf16(
                format!("\u{feff}{}", text(western)),
                u16::to_be_bytes,
            )),
            western,
        ),
    ];
    for (bytes, name) in files {
        let game = only_game(bytes);
        assert_eq!((game.player(Color::White), game.plies.len()), (name, 25));
    }
}

#[test]
fn a_code_page_is_found_late_in_a_file_and_beside_utf8() {
    use encoding_rs::{GBK, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    for (encoding, names) in [
        (WINDOWS_1250, ["Křížek, Přemysl", "Błaszczyk, Paweł"]),
        (WINDOWS_1251, ["Образцов, Пётр", "Цой, Ян"]),
        (KOI8_R, ["Образцов, Пётр", "Цой, Ян"]),
        (WINDOWS_1252, ["Sørli, Åse", "Muñoz, José"]),
        (GBK, ["王小明", "李国强"]),
    ] {
        let text = pgn(&[("White", names[0]), ("Black", names[1])], "1. e4 *");
        let filler = format!("[Event \"Å\"] 1. e4 {{{}}} *\n", "é ".repeat(400_000));
        let bytes = [
            filler.as_bytes(),
            &encoding.encode(&text).0,
            text.as_bytes(),
        ]
        .concat();
        let games = Vec::from_iter(read(bytes).into_iter().map(Result::unwrap));
        assert_eq!(games[0], only_game(filler));
        assert_eq!(Color::ALL.map(|side| games[1].player(side)), names);
        assert_eq!(games[1], games[2]);
    }
}

#[test]
fn windows_punctuation_alone_is_read() {
    for moves in ["1. e4 e5 ½-½", "1. e4 1… e5 ½–½"] {
        let text = format!("[Event “Open”]\n\n{moves}\n");
        for text in [&text, moves] {
            let bytes = encoding_rs::WINDOWS_1252.encode(text).0;
            assert_eq!(only_game(bytes), only_game(text), "{text}");
        }
    }
}

#[test]
fn zstds_longest_window_is_read() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(31).unwrap();
    encoder.write_all(&games(3)).unwrap();
    assert_eq!(read(encoder.finish().unwrap()), read(games(3)));
}

#[test]
fn a_reader_goes_on_from_any_place_that_another_reached() {
    let text = games(3);
    let members = [("a.pgn", &text[..]), ("b.pgn", &text[..])];
    let files = [text.clone(), zip(CompressionMethod::DEFLATE, &members)];
    let rest = |reader: copychess_games::GameReader| {
        Vec::from_iter(reader.map(|entry| format!("{:?}", entry.unwrap())))
    };
    for file in files.into_iter().chain(packed(&text)) {
        let open = || read_bytes(file.clone()).unwrap();
        let (all, mut first) = (rest(open()), open());
        for done in 1..=all.len() {
            first.next();
            assert_eq!(
                rest(open().starting_at(first.place()).unwrap()),
                all[done..]
            );
        }
    }
}

#[test]
fn every_pgn_of_a_solid_7z_is_read_in_order() {
    let (big, small) = (games(4000), games(2));
    let entries = read(seven_zip(&[
        ("x/a.pgn", &big),
        ("read me.txt", &big),
        ("b.PGN", &small),
    ]));
    assert_eq!(entries.len(), 4002);
    assert_eq!(entries[4001].as_ref().unwrap().player(Color::White), "1");
}
