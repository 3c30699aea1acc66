//! The PGN files inside a zip archive, each as a stream that owns its input.

use std::io::{self, Read, Seek, SeekFrom};

use flate2::{CrcReader, read::DeflateDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::{
    ReadError,
    error::excerpt,
    source::{Stream, text_of},
};

pub struct Member {
    name: String,
    start: u64,
    stored_size: u64,
    method: CompressionMethod,
    encrypted: bool,
    crc: u32,
}

pub fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

/// The members named as PGN, or failing that those named as text or with no extension.
pub fn list(archive: impl Read + Seek) -> Result<Vec<Member>, ReadError> {
    let unreadable = |error: zip::result::ZipError| ReadError::Zip(error.to_string());
    let mut archive = ZipArchive::new(archive).map_err(unreadable)?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(unreadable)?;
        let path = String::from_utf8_lossy(file.name_raw());
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        // macOS adds a hidden twin of each file that it zips.
        if !name.is_empty() && !name.starts_with("._") {
            members.push(Member {
                name: name.to_owned(),
                start: file.data_start().unwrap_or_default(),
                stored_size: file.compressed_size(),
                method: file.compression(),
                encrypted: file.encrypted(),
                crc: file.crc32(),
            });
        }
    }
    let has = |member: &Member, part: &str| member.name.to_lowercase().contains(part);
    if members.iter().any(|member| has(member, ".pgn")) {
        members.retain(|member| has(member, ".pgn"));
    } else {
        members.retain(|member| has(member, ".txt") || !has(member, "."));
    }
    if members.is_empty() {
        return Err(ReadError::Zip("it holds no .pgn file".to_owned()));
    }
    Ok(members)
}

impl Member {
    pub fn text(
        &self,
        mut archive: impl Read + Seek + Send + 'static,
    ) -> Result<Stream, ReadError> {
        let refused = |why: &str| ReadError::Zip(format!("{}: {why}", excerpt(&self.name)));
        archive
            .seek(SeekFrom::Start(self.start))
            .map_err(ReadError::Damaged)?;
        let stored = archive.take(self.stored_size);
        let content: Stream = match self.method {
            _ if self.encrypted => return Err(refused("it is locked with a password")),
            CompressionMethod::STORE => Box::new(stored),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored)),
            CompressionMethod::BZIP2 => Box::new(bzip2::read::BzDecoder::new(stored)),
            _ => return Err(refused("it is packed by an unusual method; unzip it first")),
        };
        let checked = Checked {
            content: CrcReader::new(content),
            crc: self.crc,
        };
        text_of(Box::new(checked)).map_err(|error| refused(&error.to_string()))
    }
}

struct Checked {
    content: CrcReader<Stream>,
    crc: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.content.read(buffer)? {
            0 if !buffer.is_empty() && self.content.crc().sum() != self.crc => {
                Err(io::Error::other("its checksum is wrong"))
            }
            length => Ok(length),
        }
    }
}
