//! The text of comments.

/// A comment's line without the marks and spaces that open it.
pub fn without_marks(line: &str) -> &str {
    line.trim_start_matches(|letter: char| letter.is_ascii_whitespace() || "/*#!\"'-=".contains(letter))
}
