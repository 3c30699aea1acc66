//! The PGN files inside a zip archive, each as a stream that owns its input.

use std::io::{self, Read, Seek};

use self_cell::{MutBorrow, self_cell};
use zip::{SUPPORTED_COMPRESSION_METHODS, ZipArchive, read::ZipFileEntry, result::ZipResult};

use super::{
    ReadError,
    error::excerpt,
    file_names::members_to_read,
    source::{Stream, text_of},
};

pub fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

pub fn texts<R>(file: R) -> Result<impl Iterator<Item = Result<Stream, ReadError>>, ReadError>
where
    R: Read + Seek + Clone + Send + 'static,
{
    let archive = ZipArchive::new(file).map_err(|error| ReadError::Damaged(error.into()))?;
    let members = members_to_read(
        archive
            .file_names_raw()
            .map(String::from_utf8_lossy)
            .enumerate(),
    )?;
    Ok(members.into_iter().map(move |(index, name)| {
        let refused = |why: String| ReadError::Archive(format!("{}: {why}", excerpt(&name)));
        if let Some(why) = obstacle(archive.by_index_data(index)) {
            return Err(refused(why.to_owned()));
        }
        let own = MutBorrow::new(Box::new(archive.clone()) as Box<dyn Archive>);
        let member = Member::try_new(own, |archive| archive.borrow_mut().open(index));
        let member =
            member.map_err(|error| refused(ReadError::Damaged(error.into()).to_string()))?;
        text_of(Box::new(member)).map_err(|error| refused(error.to_string()))
    }))
}

/// What the directory says against reading a member.
fn obstacle(entry: ZipResult<ZipFileEntry>) -> Option<&'static str> {
    let entry = entry.ok()?;
    if entry.encrypted() {
        Some("it is locked with a password")
    } else if !SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()) {
        Some("it is packed by an unusual method; unzip it first")
    } else {
        None
    }
}

type Content<'a> = Box<dyn Read + Send + 'a>;

trait Archive: Send {
    fn open(&mut self, index: usize) -> ZipResult<Content<'_>>;
}

impl<R: Read + Seek + Send> Archive for ZipArchive<R> {
    fn open(&mut self, index: usize) -> ZipResult<Content<'_>> {
        Ok(Box::new(self.by_index(index)?))
    }
}

self_cell!(
    /// The library's reader, with the archive that it borrows.
    struct Member {
        owner: MutBorrow<Box<dyn Archive>>,
        #[not_covariant]
        dependent: Content,
    }
);

impl Read for Member {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, content| content.read(buffer))
    }
}
