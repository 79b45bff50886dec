//! Shell text in, simple commands out.

mod failure;
mod lexer;
mod parser;

pub use failure::{JUDGES, TERMS};
pub use lexer::bracketed_length;

/// One program with its arguments. Quotes are gone, variables stay as written, and a substitution reads `$()`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Command {
    /// How many lines below the text's first it starts.
    pub line: u32,
    /// The `NAME=value` words in front. A `for` loop assigns each of its values in turn.
    pub assignments: Vec<(String, String)>,
    /// Without redirections. Empty where the command only assigns.
    pub words: Vec<String>,
    /// A here-document, with its first line.
    pub input: Option<(u32, String)>,
    /// The function whose body holds it.
    pub function: Option<String>,
    /// The innermost `case` arm that holds it.
    pub arm: Option<Arm>,
    /// The line of whatever keeps its failure from failing the script.
    pub swallowed_at: Option<u32>,
    /// It is piped into filters, which hide its failure unless the shell is told otherwise. With the words that they take.
    pub filtered_by: Option<Vec<String>>,
    /// Its output goes to a file, a pipe or a variable, where a later command may judge it.
    is_captured: bool,
    /// It is sent to the background.
    is_detached: bool,
    /// It decides an `if`.
    is_condition: bool,
    /// It stands under a condition, or in a loop, group or function.
    pub is_nested: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Arm {
    pub subject: std::sync::Arc<str>,
    pub patterns: std::sync::Arc<[String]>,
}

/// What a shell does when a command fails, until its script says otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnFailure {
    Stops,
    CarriesOn,
    Unknown,
}

impl OnFailure {
    pub fn stops_if(is_strict: bool) -> Self {
        if is_strict { Self::Stops } else { Self::Unknown }
    }
}

impl Command {
    /// The first word, or nothing.
    pub fn program(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }
}

/// The commands of a script, in order, for a shell of which nothing is known.
pub fn commands(text: &str) -> Vec<Command> {
    commands_of(text, OnFailure::Unknown)
}

/// The same, for a shell that starts out in this way.
pub fn commands_of(text: &str, on_failure: OnFailure) -> Vec<Command> {
    let mut commands = parser::parse(text);
    failure::settle(&mut commands, on_failure);
    failure::mark_detached(&mut commands);
    commands
}

/// Splits `NAME=value` and `NAME+=value`.
pub fn assignment(word: &str) -> Option<(&str, &str)> {
    let (name, value) = word.split_once('=')?;
    let name = name.strip_suffix('+').unwrap_or(name);
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit()) && name.bytes().all(is_name_byte);
    is_name.then_some((name, value))
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        let named = commands(text).into_iter().filter(|command| !command.words.is_empty());
        named.map(|command| command.words.join("|")).collect()
    }

    fn swallows(text: &str, stops_on_failure: bool) -> bool {
        let commands = commands_of(text, OnFailure::stops_if(stops_on_failure));
        commands.iter().find(|command| command.program() == "check").unwrap().swallowed_at.is_some()
    }

    #[test]
    fn quotes_comments_and_redirections_are_not_words() {
        assert_eq!(lines("A=1 a 'b c' \"d\"e \\\n f 2>&1 >log # g\nh#i"), ["a|b c|de|f", "h#i"]);
    }

    #[test]
    fn compound_commands_give_their_parts() {
        assert_eq!(lines("if a; then b | c; else (d && e); fi"), ["a", "b", "c", "d", "e"]);
        assert_eq!(lines("for x in 1 2; do a; done; case $x in\n1|2) b;;\n*) c\nesac"), ["a", "b", "c"]);
        assert_eq!(lines("x=$(a \"$(b)\") `c`"), ["b", "a|$()", "c", "$()"]);
    }

    #[test]
    fn a_here_document_is_input() {
        let found = commands("cat <<-'END' >a\n\tb\n\tEND\nc");
        assert_eq!((found[0].input.clone(), found[1].line), (Some((1, "\tb\n".into())), 3));
    }

    #[test]
    fn a_function_s_commands_know_it() {
        let found = commands("f() {\n a\n}\nfunction g { b; }\nf");
        let owners: Vec<_> = found.iter().map(|command| command.function.as_deref()).collect();
        assert_eq!(owners, [Some("f"), Some("g"), None]);
    }

    #[test]
    fn what_can_never_run_is_dropped() {
        assert_eq!(lines("if false; then a; else b; fi; exit 0; c"), ["false", "b", "exit|0"]);
    }

    #[test]
    fn these_failures_are_swallowed() {
        for text in [
            "check || true",
            "check || :",
            "check || echo failed",
            "check || exit 0",
            "check && echo fine || echo failed",
            "check || other || true",
            "(check; other) || { echo a; echo b; }",
            "set +e\ncheck\necho done",
            "if check; then echo fine; else echo failed; fi",
        ] {
            assert!(swallows(text, true), "{text}");
        }
        assert!(swallows("check; true", true) && swallows("check\nexit 0", false));
    }

    #[test]
    fn these_failures_count() {
        for text in [
            "check || exit 1",
            "check || status=$?",
            "check || check",
            "check || { echo a; exit 1; }",
            "check || echo a && false",
            "check\nexit 0",
            "other || true && check",
            "set +e\ncheck\ncode=$?\nexit $code",
            "set +e\ncheck",
            "for i in 1 2; do check && break || sleep 1; done",
            "if check; then exit 0; fi; exit 1",
            "if ($a) {\n& check\nif ($LASTEXITCODE) { throw 1 }\n}",
            "check >log || true\nif grep FAIL log; then exit 1; fi",
            "if ! check; then exit 1; fi",
        ] {
            assert!(!swallows(text, true), "{text}");
        }
    }

    #[test]
    fn endless_nesting_ends() {
        for opener in ["(", "$(", "{ ", "if ", "\"${", "f() ", "case a in a) ", "a <<b ", "é\\", "[[ ", "(("] {
            assert!(commands(&opener.repeat(50_000)).len() <= 100_000, "{opener}");
        }
    }
}
