//! The markers that a merge leaves in a text.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::text::Lines;

static OPENING: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("<<<<<<< "));

/// Where the first conflict opens. It has all three markers, in order, each at the start of a line.
pub fn line(text: &str) -> Option<u32> {
    let bytes = text.as_bytes();
    let start = OPENING.find_iter(bytes).find(|&at| at == 0 || bytes[at - 1] == b'\n')?;
    let (_, theirs) = text[start..].split_once("\n=======\n")?;
    (theirs.starts_with(">>>>>>> ") || theirs.contains("\n>>>>>>> ")).then(|| Lines::new(text).at(start))
}
