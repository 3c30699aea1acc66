//! Undoing compression and UTF-16, told by a file's first bytes and never by its name.

use std::io::{Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{ReadError, limits::MAX_COMPRESSION_LAYERS};

pub type Stream = Box<dyn Read + Send>;

const HEAD_BYTES: u64 = 512;

const OTHER_FORMATS: [(&[u8], &str); 8] = [
    (b"\xfd7zXZ\0", "an xz file"),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive"),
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

/// The text inside `stream`, in an encoding that extends ASCII.
pub fn text_of(mut stream: Stream) -> Result<Stream, ReadError> {
    for _ in 0..=MAX_COMPRESSION_LAYERS {
        let (head, whole) = peek(stream)?;
        stream = match head[..] {
            // The second form is the index frame that parallel zstd writes first.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Box::new(zstd::Decoder::new(whole).map_err(ReadError::Damaged)?)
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
    let utf16 = match head {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => UTF_16BE,
        // Padding after the text is harmless; a NUL before more data is not text.
        _ if head.windows(2).any(|pair| pair[0] == 0 && pair[1] != 0) || head.starts_with(&[0]) => {
            return Err(ReadError::NotPgn("binary data"));
        }
        _ => return Ok(stream),
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(decoder.encoding(Some(utf16)).build(stream)))
}
