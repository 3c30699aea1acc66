//! Undoing compression, told by a file's first bytes and never by its name.

use std::io::{Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{ReadError, encoding::Utf8Text, limits::MAX_COMPRESSION_LAYERS};

pub type Stream = Box<dyn Read + Send>;

const HEAD_BYTES: u64 = 512;

/// The most that `zstd --long` uses, and that the library allows on this processor.
const ZSTD_WINDOW_LOG: u32 = if usize::BITS == 64 { 31 } else { 30 };

const OTHER_FORMATS: [(&[u8], &str); 8] = [
    (b"\xfd7zXZ\0", "an xz file"),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive inside another archive"),
    (b"Rar!\x1a", "a RAR archive"),
    (b"PK\x03\x04", "a zip file inside another archive"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "an RTF document"),
    (b"\xff\xfe\0\0", "UTF-32 text"),
    (b"\0\0\xfe\xff", "UTF-32 text"),
];

/// The first bytes of a stream, and the stream with them put back.
pub fn peek(mut stream: Stream) -> Result<(Vec<u8>, Stream), ReadError> {
    let mut head = Vec::new();
    let read = stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
    read.map_err(ReadError::Damaged)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

/// The text inside `stream`, as UTF-8.
pub fn text_of(mut stream: Stream) -> Result<Stream, ReadError> {
    for _ in 0..=MAX_COMPRESSION_LAYERS {
        let (head, whole) = peek(stream)?;
        stream = match head[..] {
            // The second form is the index frame that parallel zstd writes first.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                let mut decoder = zstd::Decoder::new(whole).map_err(ReadError::Damaged)?;
                (decoder.window_log_max(ZSTD_WINDOW_LOG)).map_err(ReadError::Damaged)?;
                Box::new(decoder)
            }
            [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
                Box::new(bzip2::read::MultiBzDecoder::new(whole))
            }
            _ => return decoded(&head, whole),
        };
    }
    Err(ReadError::TooManyLayers)
}

fn decoded(head: &[u8], stream: Stream) -> Result<Stream, ReadError> {
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(m, _)| head.starts_with(m)) {
        return Err(ReadError::NotPgn(format));
    }
    // This decodes what has UTF-16's byte-order mark, and passes the rest through.
    let mut decoder = DecodeReaderBytesBuilder::new();
    let (head, text) = peek(Box::new(decoder.utf8_passthru(true).build(stream)))?;
    // Padding after the text is harmless; a NUL before more data is not text.
    if head.windows(2).any(|pair| pair[0] == 0 && pair[1] != 0) || head.starts_with(&[0]) {
        return Err(ReadError::NotPgn(
            "binary data (or UTF-16 without its byte-order mark)",
        ));
    }
    Ok(Box::new(Utf8Text::new(text)))
}
