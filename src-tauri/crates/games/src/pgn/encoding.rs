//! Bytes to UTF-8. chardetng names the file's code page, and encoding_rs decodes it.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{limits::MIB, source::Stream};

const CHUNK_BYTES: usize = MIB;
/// The detector is slow, and has long been sure by now.
const SAMPLE_BYTES: usize = 64 << 10;

/// Decodes line by line, since people join UTF-8 files to older ones.
pub struct Utf8Text {
    /// `None` once it has all been read.
    stream: Option<Stream>,
    damage: Option<io::Error>,
    detector: EncodingDetector,
    sampled: usize,
    /// The start of a line whose end has not been read.
    undecoded: Vec<u8>,
    decoded: Cursor<Vec<u8>>,
}

impl Utf8Text {
    pub fn new(stream: Stream) -> Self {
        Self {
            stream: Some(stream),
            damage: None,
            detector: EncodingDetector::new(Iso2022JpDetection::Deny),
            sampled: 0,
            undecoded: Vec::new(),
            decoded: Cursor::default(),
        }
    }

    fn next_chunk(&mut self, mut stream: Stream) -> Vec<u8> {
        let mut chunk = std::mem::take(self.decoded.get_mut());
        chunk.clear();
        chunk.append(&mut self.undecoded);
        chunk.reserve_exact(CHUNK_BYTES);
        let mut ahead = stream.by_ref().take(CHUNK_BYTES as u64);
        match ahead.read_to_end(&mut chunk) {
            Ok(CHUNK_BYTES) => {
                let gap = memchr::memrchr2(b'\n', b'\r', &chunk);
                let gap = gap.or_else(|| memchr::memrchr(b' ', &chunk));
                self.undecoded = chunk.split_off(gap.map_or(chunk.len(), |at| at + 1));
                self.stream = Some(stream);
            }
            ended => self.damage = ended.err(),
        }
        chunk
    }

    fn decode(&mut self, chunk: Vec<u8>) -> Vec<u8> {
        let mut pieces = Vec::new();
        let mut rest = &chunk[..];
        while let Err(error) = str::from_utf8(rest) {
            let (before, after) = rest.split_at(error.valid_up_to());
            let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
            let end = memchr::memchr2(b'\n', b'\r', after);
            let end = end.map_or(rest.len(), |at| before.len() + at + 1);
            let line = &rest[start..end];
            if self.sampled < SAMPLE_BYTES {
                self.detector.feed(line, false);
                self.sampled += line.len();
            }
            pieces.push((&rest[..start], line));
            rest = &rest[end..];
        }
        if pieces.is_empty() {
            return chunk;
        }
        let encoding = self.detector.guess(None, Utf8Detection::Deny);
        let mut text = Vec::with_capacity(chunk.len());
        for (utf8, line) in pieces {
            text.extend_from_slice(utf8);
            text.extend_from_slice(encoding.decode_without_bom_handling(line).0.as_bytes());
        }
        text.extend_from_slice(rest);
        text
    }
}

impl Read for Utf8Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let Some(stream) = self.stream.take() else {
                return self.damage.take().map_or(Ok(0), Err);
            };
            let chunk = self.next_chunk(stream);
            self.decoded = Cursor::new(self.decode(chunk));
        }
        self.decoded.read(buffer)
    }
}
