//! Commands that a program starts, as far as its string literals show them.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::Script;
use super::variables::rewrite;
use crate::path;
use crate::rubric::Term;
use crate::snapshot::text;

/// What a file of each extension holds if it starts programs. One without an extension may hold any.
const MARKS: &[(&str, &[&str])] = &[
    ("py", &["subprocess", "os.system", "pytest.main", "unittest.main", "TestRunner", "test.runner", "get_runner"]),
    ("js mjs cjs ts mts", &["child_process", "execa", "zx", "shelljs", "tinyexec", "vitest/node", "new Mocha"]),
    ("rb", &["system(", "system ", "system!", "exec ", "exec(", "CI.run"]),
    ("rs", &["Command::new", "cmd!"]),
    ("go", &["exec.Command", "sh.Run"]),
    ("pl php lua exs R", &["system(", "system2(", "exec(", "passthru(", "os.execute", "System.cmd"]),
];
const STARTERS: &[&str] = &[
    "run",
    "run_always",
    "call",
    "check_call",
    "check_output",
    "Popen",
    "system",
    "system!",
    "exec",
    "execSync",
    "execFile",
    "execFileSync",
    "spawn",
    "spawnSync",
    "execa",
    "execaSync",
    "execaCommand",
    "$",
    "x",
    "sh",
    "bat",
    "powershell",
    "pwsh",
    "ruby",
    "Command",
    "cmd!",
    "Run",
    "RunV",
    "run_command",
    "run_cmd",
    "runCommand",
];
/// Calls that run tests inside the program, under the command that does the same.
const TEST_CALLS: &[(&str, &[&str])] = &[
    ("pytest", &["pytest.main"]),
    ("unittest", &["unittest.main", "unittest.TextTestRunner", "TextTestRunner", "DiscoverRunner", "get_runner"]),
    ("vitest", &["startVitest"]),
    ("mocha", &["Mocha"]),
];
const INTERPRETERS: &[(&str, &str)] = &[("sys.executable", "python"), ("process.execPath", "node"), ("cargo", "cargo")];

pub const TERMS: &[Term] = &[
    Term::List("functions that start a command", STARTERS),
    Term::Table("calls that run tests inside a program", TEST_CALLS),
    Term::Table("marks of a program that starts others, by its extensions", MARKS),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    /// With its dots: `subprocess.run`.
    Name(&'a str),
    Text(&'a str),
    Mark(char),
}

pub fn may_start_programs(path: &str, text: &str) -> bool {
    static FINDERS: LazyLock<Vec<Vec<Finder<'_>>>> =
        LazyLock::new(|| MARKS.iter().map(|(_, marks)| marks.iter().map(Finder::new).collect()).collect());
    let extension = path::extension(path);
    let applies =
        |extensions| extension.is_empty() || text::pieces(extensions, |byte| byte == b' ').any(|own| own == extension);
    let finders = MARKS.iter().zip(&*FINDERS).filter(|((extensions, _), _)| applies(extensions));
    finders.flat_map(|(_, finders)| finders).any(|finder| finder.find(text.as_bytes()).is_some())
}

/// The names, strings and punctuation of source text in most languages, with their lines.
pub fn pieces(text: &str) -> Vec<(u32, Piece<'_>)> {
    let (mut pieces, mut rest, mut line) = (Vec::new(), text, 1);
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.$!".contains(letter);
    while let Some(first) = rest.chars().next() {
        let length = if first == '#' || rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if rest.starts_with("/* ") || rest.starts_with("/**") || rest.starts_with("/*\n") {
            rest.find("*/").unwrap_or(rest.len())
        } else if "'\"`".contains(first) {
            let (inside, length) = string(rest);
            pieces.push((line, Piece::Text(inside)));
            length
        } else if is_in_name(first) {
            let length = rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len());
            pieces.push((line, Piece::Name(&rest[..length])));
            length
        } else {
            pieces.extend((!first.is_whitespace()).then_some((line, Piece::Mark(first))));
            first.len_utf8()
        };
        line += rest[..length].matches('\n').count() as u32;
        rest = &rest[length..];
    }
    pieces
}

/// The inside of the literal that opens `text`, and its whole length.
fn string(text: &str) -> (&str, usize) {
    let quote = if text.starts_with("'''") || text.starts_with("\"\"\"") { &text[..3] } else { &text[..1] };
    let (body, is_one_line) = (&text[quote.len()..], matches!(quote, "'" | "\""));
    let mut is_escaped = false;
    for (at, letter) in body.char_indices() {
        if !is_escaped && (body[at..].starts_with(quote) || is_one_line && letter == '\n') {
            return (&body[..at], quote.len() + at + if letter == '\n' { 0 } else { quote.len() });
        }
        is_escaped = !is_escaped && letter == '\\';
    }
    (body, text.len())
}

/// In the order of their lines.
pub fn scripts(text: &str) -> Vec<Script> {
    let pieces = pieces(text);
    let mut scripts = Vec::new();
    for (index, &(line, piece)) in pieces.iter().enumerate() {
        let Piece::Name(name) = piece else { continue };
        if let Some((runner, _)) = TEST_CALLS.iter().find(|(_, calls)| calls.contains(&name)) {
            let is_called = pieces.get(index + 1).is_some_and(|(_, next)| *next == Piece::Mark('('));
            scripts.extend(is_called.then(|| Script::new(line, *runner)));
        } else if opens_command(&pieces[index..]) {
            scripts.extend(command(name, line, &pieces[index + 1..]));
        }
    }
    scripts
}

/// A call that starts a command, or a variable that is named for holding one.
fn opens_command(pieces: &[(u32, Piece<'_>)]) -> bool {
    match pieces {
        [(_, Piece::Name(name)), (_, Piece::Mark('=')), ..] => {
            super::words::has_part(name, &["cmd", "command", "args"])
        }
        [(_, Piece::Name(name)), (_, next), ..] => {
            let is_call = matches!(next, Piece::Mark('(') | Piece::Text(_) | Piece::Name("script" | "label" | "f"));
            (is_call || *name == "Command") && STARTERS.contains(&name.rsplit('.').next().unwrap_or(name))
        }
        _ => false,
    }
}

/// Joins the strings of one statement. Named arguments, such as `cwd="web"`, are left out.
fn command(starter: &str, line: u32, pieces: &[(u32, Piece<'_>)]) -> Option<Script> {
    let mut words = super::words::owned((starter == "ruby").then_some(starter));
    let (mut depth, mut last_line, mut first_line, mut is_named) = (0, line, None, false);
    for (index, &(line, piece)) in pieces.iter().enumerate() {
        let goes_on = index > 0 && pieces[index - 1].1 == Piece::Mark(',')
            || matches!(piece, Piece::Name(name) if name.starts_with('.'));
        if depth == 0 && line > last_line && !goes_on || opens_command(&pieces[index..]) {
            break;
        }
        last_line = line;
        match piece {
            Piece::Mark('(' | '[') => depth += 1,
            Piece::Mark(')' | ']') if depth > 0 => depth -= 1,
            Piece::Mark(')' | ']' | '{' | '}' | ';') => break,
            Piece::Mark(',') => is_named = false,
            Piece::Mark('=' | ':') if index > 0 && starter != "Command" => {
                is_named = pieces[index - 1].1 != Piece::Name("script")
            }
            Piece::Text(text) if !is_named => {
                first_line.get_or_insert(line);
                words.push(rewrite(&text.replace("\\\\", "\\"), ("#{", "}"), super::variables::reference));
            }
            Piece::Name(name) if words.is_empty() => {
                words.extend(
                    INTERPRETERS.iter().find(|(known, _)| *known == name).map(|(_, program)| (*program).to_owned()),
                );
            }
            _ => {}
        }
    }
    Some(Script::new(first_line?, words.join(" ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(source: &str) -> Vec<String> {
        scripts(source).into_iter().map(|script| script.text).collect()
    }

    #[test]
    fn a_call_s_strings_make_a_command() {
        assert_eq!(texts("subprocess.run(\n[sys.executable, '-m', 'pytest'], cwd='a')"), ["python -m pytest"]);
        assert_eq!(texts("Command::new(\"cargo\")\n.args([\"test\"])\n.status();"), ["cargo test"]);
        assert_eq!(texts("sh label: 'a', script: 'make'\necho 'b'"), ["make"]);
    }

    #[test]
    fn comments_and_messages_start_nothing() {
        assert!(texts("# run('pytest')\nprint('run pytest')\n// execSync('jest')").is_empty());
    }
}
