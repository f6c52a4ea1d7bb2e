//! Text as people save it, and as it is safe to show.

mod decode;
mod escape;
mod words;

pub use decode::{Decoded, as_unix_text, saved_like};
pub use escape::{clip, excerpt, one_line, printable, prose, shorten};
pub use words::{closest, count, list, matches, natural_order, short_list, suggestion};
