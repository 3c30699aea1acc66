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

pub fn unseal<T: DeserializeOwned>(
    magic: &Magic,
    version: u32,
    bytes: &[u8],
) -> Result<T, Unsealed> {
    let (found, checksum, body) = parts(magic, bytes)?;
    if found > version {
        return Err(Unsealed::Newer(found));
    }
    if found != version || Sha256::digest(body)[..] != checksum[..] {
        return Err(Unsealed::Damaged);
    }
    postcard::from_bytes(body).map_err(|_| Unsealed::Damaged)
}

pub fn compress(value: &impl Serialize) -> Vec<u8> {
    zstd::bulk::compress(&encode(value), 3).expect("compressing in memory cannot fail")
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
    postcard::from_bytes(&unpack(bytes, most_bytes)?).ok()
}
