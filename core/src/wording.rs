//! Small pieces of English that evidence lines and findings share.

const MOST_QUOTED_CHARACTERS: usize = 100;

/// "1 file", "2 files", "3 dependencies".
pub fn count(number: usize, noun: &str) -> String {
    let consonant_then_y = noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']));
    match (number, consonant_then_y) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ies"),
        (_, None) => format!("{number} {noun}s"),
    }
}

/// Repository text for a message: on one line, of bounded length, in backticks.
pub fn quote(text: &str) -> String {
    let mut characters = text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let shown: String = characters.by_ref().take(MOST_QUOTED_CHARACTERS).collect();
    let ellipsis = if characters.next().is_some() { "…" } else { "" };
    format!("`{shown}{ellipsis}`")
}

/// A message without what drifts as code is edited: its counts, its plurals and its own file's path.
pub fn gist(message: &str, file: Option<&str>) -> String {
    let message = message.replace(&quote(file.unwrap_or_default()), "");
    let parts = message.split('`').enumerate();
    parts
        .flat_map(|(index, part)| {
            part.chars().filter(move |letter| index % 2 == 1 || !(letter.is_ascii_digit() || *letter == 's'))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_agree_with_their_number() {
        assert_eq!(count(1, "dependency"), "1 dependency");
        assert_eq!(count(2, "dependency"), "2 dependencies");
        assert_eq!(count(0, "key"), "0 keys");
    }

    #[test]
    fn a_quote_is_one_short_line() {
        assert_eq!(quote("  a\n\tb "), "`a b`");
        assert_eq!(quote(&"é".repeat(500)).chars().count(), MOST_QUOTED_CHARACTERS + 3);
    }
}
