//! Dependencies that a manifest's comments say are listed only to steer the version that others bring in.

use crate::rubric::Term;

const PHRASES: &[&str] = &[
    "minimal version",
    "minimal-version",
    "minimum version",
    "transitive",
    "indirect",
    "not directly",
    "not used directly",
    "not a direct",
    "only to pin",
    "pinned to avoid",
    "this pin",
];

pub const TERMS: &[Term] = &[Term::List("phrases of a comment on a dependency that only fixes a version", PHRASES)];

/// In order, each line with such a comment, and those below one down to the next gap, comment or section.
pub fn lines(text: &str) -> Vec<u32> {
    let says_so = |comment: &str| {
        let comment = comment.to_ascii_lowercase();
        PHRASES.iter().any(|phrase| comment.contains(phrase))
    };
    let (mut lines, mut is_covered, mut follows_comment) = (Vec::new(), false, false);
    for (number, line) in (1..).zip(text.lines().map(str::trim_ascii)) {
        let is_comment = line.starts_with('#') || line.starts_with("//");
        if is_comment {
            is_covered = is_covered && follows_comment || says_so(line);
        } else if line.is_empty() || line.starts_with('[') && !follows_comment {
            is_covered = false;
        } else if is_covered || line.split_once(" #").is_some_and(|(_, comment)| says_so(comment)) {
            lines.push(number);
        }
        follows_comment = is_comment;
    }
    lines
}
