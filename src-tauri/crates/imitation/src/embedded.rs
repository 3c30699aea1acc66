//! The fitted data that is built into the program.

use std::sync::LazyLock;

use sha2::{Digest, Sha256};

use crate::{
    Base,
    sealed::{Checksum, hex},
};

pub static BASE: &[u8] = include_bytes!("../weights/base.bin");
pub static RERANKER: &[u8] = include_bytes!("../weights/reranker.bin");
pub static WEIGHING: &[u8] = include_bytes!("../weights/weighing.bin");
pub static TEMPERATURE: &[u8] = include_bytes!("../weights/temperature.bin");

/// Names all that a player's weights are fitted on, without loading any of it.
pub fn base_fingerprint() -> Checksum {
    static DIGEST: LazyLock<Checksum> = LazyLock::new(|| {
        let mut digest = Sha256::new_with_prefix(Base::embedded_id());
        for part in [copychess_engine::signature().as_bytes(), RERANKER] {
            digest.update(part);
        }
        digest.finalize().into()
    });
    *DIGEST
}

/// Names every policy that this program gives. Whatever is stored from one is stale once this differs.
pub fn signature() -> String {
    // The weighing is fitted again whenever the crowd book changes, so it stands for both.
    let digest = Sha256::new_with_prefix(base_fingerprint()).chain_update(WEIGHING);
    hex(&digest.finalize().into())
}
