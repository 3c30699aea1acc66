//! Writing a file that the user names, without destroying one: the one way out for the command's
//! results and the window's exports.

mod destination;
mod draft;
mod kind;

pub use destination::{Destination, Place};
pub use kind::FileKind;
