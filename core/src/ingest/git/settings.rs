//! The syntax of git's configuration. The gix crate for it does not compile for WebAssembly.

use crate::spelling::is_one_of;

/// One `key = value`. A key by itself has the value `true`.
pub struct Setting<'a> {
    section: &'a str,
    pub subsection: &'a str,
    key: &'a str,
    value: &'a str,
}

/// Each setting in order. Includes are not followed, nor lines that continue: git writes neither for what is read.
pub fn settings(text: &str) -> impl Iterator<Item = Setting<'_>> {
    let (mut section, mut subsection) = ("", "");
    text.lines().filter_map(move |line| {
        let mut line = line.trim();
        if let Some((header, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
            let (name, quoted) = header.split_once([' ', '\t', '.']).unwrap_or((header, ""));
            (section, subsection, line) = (name, quoted.trim().trim_matches('"'), rest.trim());
        }
        let (key, value) = line.split_once('=').unwrap_or((line, "true"));
        key.starts_with(char::is_alphabetic).then(|| Setting { section, subsection, key: key.trim(), value })
    })
}

impl Setting<'_> {
    pub fn is(&self, section: &str, key: &str) -> bool {
        self.section.eq_ignore_ascii_case(section) && self.key.eq_ignore_ascii_case(key)
    }

    /// Without its quotes, and without a comment after it.
    pub fn text(&self) -> String {
        let mut is_quoted = false;
        let before_comment = self.value.chars().take_while(|&character| {
            is_quoted ^= character == '"';
            is_quoted || !matches!(character, '#' | ';')
        });
        before_comment.filter(|&character| character != '"').collect::<String>().trim().to_owned()
    }

    pub fn is_on(&self) -> bool {
        !is_one_of(&self.text(), &["false", "no", "off", "0", ""])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_comments_and_bare_keys_are_read() {
        let text = "# a = b\n[Core] SymLinks = No ; why\n\tbare\n[remote \"origin\"]\n\turl = \"a#b\" # c\n";
        let [links, bare, url] = &settings(text).collect::<Vec<_>>()[..] else { panic!("three settings") };
        assert!(links.is("core", "symlinks") && !links.is_on());
        assert!(bare.is("core", "bare") && bare.is_on());
        assert_eq!((url.subsection, url.text().as_str()), ("origin", "a#b"));
    }
}
