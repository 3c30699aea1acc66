//! Writing a file that the user names, without destroying one: the one way out for the command's
//! results and the window's exports. Also the plain words for a file that cannot be used.

mod cause;
mod destination;
mod draft;
mod kind;

pub use cause::plain_cause;
pub use destination::{Destination, Place};
pub use kind::{FileKind, SYNC_MAGIC};
