//! The envelope of this crate's files: a magic word, a format version, a
//! SHA-256 of the contents, and the contents in postcard's encoding.

use std::io::Read;

use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

pub type Magic = [u8; 8];
pub type Checksum = [u8; 32];

#[derive(Debug, PartialEq, Eq)]
pub enum Unsealed {
    OtherKind,
    Newer(u32),
    Damaged,
}

pub fn hex(checksum: &Checksum) -> String {
    checksum.map(|byte| format!("{byte:02x}")).concat()
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data always encodes")
}

pub fn seal(magic: &Magic, version: u32, contents: &impl Serialize) -> Vec<u8> {
    let body = encode(contents);
    [
        magic,
        &version.to_le_bytes()[..],
        &Sha256::digest(&body),
        &body,
    ]
    .concat()
}

/// The version, checksum and contents of a file, not yet checked.
pub fn parts<'a>(
    magic: &Magic,
    bytes: &'a [u8],
) -> Result<(u32, &'a Checksum, &'a [u8]), Unsealed> {
    let rest = bytes.strip_prefix(magic).ok_or(Unsealed::OtherKind)?;
    let (version, rest) = rest.split_first_chunk().ok_or(Unsealed::Damaged)?;
    let (checksum, body) = rest.split_first_chunk().ok_or(Unsealed::Damaged)?;
    Ok((u32::from_le_bytes(*version), checksum, body))
}

/// The format of a whole file, from 1 to `newest`, and its payload, for the caller to [`decode`]
/// as that format is laid out.
pub fn unseal<'a>(
    magic: &Magic,
    newest: u32,
    bytes: &'a [u8],
) -> Result<(u32, &'a [u8]), Unsealed> {
    let (format, checksum, payload) = parts(magic, bytes)?;
    if format > newest {
        return Err(Unsealed::Newer(format));
    }
    if format == 0 || Sha256::digest(payload)[..] != checksum[..] {
        return Err(Unsealed::Damaged);
    }
    Ok((format, payload))
}

/// None if `payload` is not the encoding of a `T`.
pub fn decode<T: DeserializeOwned>(payload: &[u8]) -> Option<T> {
    postcard::from_bytes(payload).ok()
}

pub fn compress(value: &impl Serialize) -> Vec<u8> {
    compress_at(value, 3)
}

/// A quarter smaller for a model's weights, and some twenty times slower.
pub fn compress_tightly(value: &impl Serialize) -> Vec<u8> {
    compress_at(value, 16)
}

fn compress_at(value: &impl Serialize, level: i32) -> Vec<u8> {
    zstd::bulk::compress(&encode(value), level).expect("compressing in memory cannot fail")
}

/// The encoding inside `bytes`, cut off after `most_bytes`. None if they are damaged.
pub fn unpack(bytes: &[u8], most_bytes: usize) -> Option<Vec<u8>> {
    let mut plain = Vec::new();
    let decoder = zstd::Decoder::new(bytes).ok()?;
    decoder
        .take(most_bytes as u64)
        .read_to_end(&mut plain)
        .ok()?;
    Some(plain)
}

/// None if `bytes` are damaged or hold more than `most_bytes`.
pub fn decompress<T: DeserializeOwned>(bytes: &[u8], most_bytes: usize) -> Option<T> {
    decode(&unpack(bytes, most_bytes)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAGIC: Magic = *b"TESTFILE";

    #[test]
    fn an_older_format_is_handed_over_with_its_number() {
        for format in 1..=3 {
            let file = seal(&MAGIC, format, &"contents");
            let (found, payload) = unseal(&MAGIC, 3, &file).unwrap();
            assert_eq!(
                (found, decode(payload)),
                (format, Some("contents".to_owned()))
            );
            assert_eq!(
                unseal(&MAGIC, 3, &file[..file.len() - 1]),
                Err(Unsealed::Damaged)
            );
        }
    }

    #[test]
    fn a_format_that_never_was_or_is_yet_to_come_is_refused() {
        let refusal = |format| unseal(&MAGIC, 3, &seal(&MAGIC, format, &"contents")).err();
        assert_eq!(refusal(0), Some(Unsealed::Damaged));
        assert_eq!(refusal(4), Some(Unsealed::Newer(4)));
    }
}
