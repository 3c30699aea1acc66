//! The PGN files inside a 7z archive. Its members are packed as one stream, so a thread unpacks
//! them in order, a little ahead of their reader.

use std::{
    io::{self, Cursor, Read, Seek},
    sync::mpsc::{Receiver, SyncSender, sync_channel},
    thread,
};

use sevenz_rust2::{ArchiveReader, EntryDecision, Error, Password};

use super::{
    ReadError,
    error::excerpt,
    file_names::members_to_read,
    source::{Stream, text_of},
};

/// Enough for the dictionaries that 7-Zip's strongest preset uses.
const MAX_MEMORY_KB: usize = 400 << 10;
const PIECE_BYTES: u64 = 1 << 18;
const PIECES_AHEAD: usize = 8;

type Piece = io::Result<Vec<u8>>;

pub fn is_seven_zip(head: &[u8]) -> bool {
    head.starts_with(b"7z\xbc\xaf\x27\x1c")
}

pub fn texts<R>(mut file: R) -> Result<impl Iterator<Item = Result<Stream, ReadError>>, ReadError>
where
    R: Read + Seek + Send + 'static,
{
    file.rewind().map_err(ReadError::Damaged)?;
    let mut archive = ArchiveReader::new_with_memory_limit(file, Password::empty(), MAX_MEMORY_KB)
        .map_err(refusal)?;
    // More threads would each hold a block of the text.
    archive.set_thread_count(1);
    let files = &archive.archive().files;
    if (0..files.len()).any(|index| archive.archive().is_file_encrypted(index)) {
        return Err(refusal(Error::PasswordRequired));
    }
    let filled = files.iter().filter(|file| file.has_stream());
    let wanted = members_to_read(filled.map(|file| file.name()).enumerate())?;
    let places = Vec::from_iter(wanted.iter().map(|&(place, _)| place));
    let (sender, members) = sync_channel(0);
    thread::spawn(move || unpack(archive, &places, &sender));
    Ok(wanted.into_iter().map(move |(_, name)| {
        let cut_short = || ReadError::Damaged(io::ErrorKind::UnexpectedEof.into());
        let member = members.recv().unwrap_or_else(|_| Err(cut_short()));
        let text = member.and_then(|member| text_of(Box::new(member)));
        text.map_err(|error| match error {
            ReadError::Archive(_) => error,
            _ => ReadError::Archive(format!("{}: {error}", excerpt(&name))),
        })
    }))
}

fn refusal(error: Error) -> ReadError {
    let why = match error {
        Error::PasswordRequired => "it is locked with a password",
        Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
            "it is locked with a password"
        }
        Error::UnsupportedCompressionMethod(_) | Error::MaxMemLimited { .. } => {
            "it is packed by an unusual method; unpack it first"
        }
        damage => return ReadError::Damaged(io::Error::other(damage)),
    };
    ReadError::Archive(why.to_owned())
}

/// Ends early once nobody is reading.
fn unpack<R: Read + Seek>(
    mut archive: ArchiveReader<R>,
    wanted: &[usize],
    members: &SyncSender<Result<Member, ReadError>>,
) {
    let (mut places, last) = (0.., wanted.last().copied());
    let outcome = archive.for_each_entries_with_decision(|entry, content| {
        let place = entry.has_stream().then(|| places.next()).flatten();
        if place.is_some_and(|place| wanted.binary_search(&place).is_ok()) {
            let (sender, pieces) = sync_channel(PIECES_AHEAD);
            let piece = Cursor::default();
            if members.send(Ok(Member { pieces, piece })).is_err() || !send_all(content, &sender) {
                return Ok(EntryDecision::Stop);
            }
        }
        Ok(match place == last {
            true => EntryDecision::Stop,
            false => EntryDecision::Continue,
        })
    });
    if let Err(error) = outcome {
        let _ = members.send(Err(refusal(error)));
    }
}

/// False if the content is damaged. A member that is dropped unread is only passed over.
fn send_all(content: &mut dyn Read, pieces: &SyncSender<Piece>) -> bool {
    loop {
        let mut piece = Vec::with_capacity(PIECE_BYTES as usize);
        let outcome = content.take(PIECE_BYTES).read_to_end(&mut piece);
        let is_taken = piece.is_empty() || pieces.send(Ok(piece)).is_ok();
        match outcome {
            Ok(length) if length == 0 || !is_taken => return true,
            Ok(_) => {}
            Err(error) => {
                let _ = pieces.send(Err(error));
                return false;
            }
        }
    }
}

struct Member {
    pieces: Receiver<Piece>,
    piece: Cursor<Vec<u8>>,
}

impl Read for Member {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64
            && let Ok(next) = self.pieces.recv()
        {
            self.piece = Cursor::new(next?);
        }
        self.piece.read(buffer)
    }
}
