//! Commands that are typed as plain text, with no fence or backticks.

use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

const PROGRAMS: &[&str] = &[
    "npm",
    "npx",
    "pnpm",
    "yarn",
    "bun",
    "node",
    "deno",
    "pip",
    "pip3",
    "pipx",
    "uv",
    "poetry",
    "python",
    "python3",
    "cargo",
    "mvn",
    "gradle",
    "gem",
    "bundle",
    "docker",
    "dotnet",
    "composer",
    "cmake",
    "brew",
    "sudo",
    "docker-compose",
    "uvicorn",
    "gunicorn",
    "streamlit",
    "kubectl",
    "xcodebuild",
];
/// A sentence may also start with one of these, or hold it.
const WORDLIKE_PROGRAMS: &[&str] = &[
    "go",
    "make",
    "rake",
    "git",
    "java",
    "php",
    "ruby",
    "perl",
    "bash",
    "sh",
    "swift",
    "dart",
    "flutter",
    "flask",
    "django-admin",
    "rails",
    "mix",
    "cabal",
    "sbt",
    "zig",
    "ng",
    "expo",
    "hugo",
    "jekyll",
    "helm",
    "terraform",
    "conda",
    "apt",
    "apt-get",
];
/// These have no subcommands, so "a python test runner" is prose.
const INTERPRETERS: &[&str] = &["python", "python3", "node", "java", "php", "ruby", "perl", "bash", "sh"];
const SUBCOMMANDS: &[&str] = &[
    "run",
    "start",
    "serve",
    "runserver",
    "dev",
    "build",
    "install",
    "test",
    "clone",
    "compose",
    "get",
    "pub",
    "init",
    "apply",
];
const SCRIPT_EXTENSIONS: &[&str] = &["py", "js", "mjs", "ts", "rb", "php", "pl", "sh", "jar", "go"];
const MOST_WORDS_TO_OPTION: usize = 3;

pub const TERMS: &[Term] = &[
    Term::List("programs that open a command in plain text", PROGRAMS),
    Term::List("programs that do so only before a subcommand or a script", WORDLIKE_PROGRAMS),
    Term::List("those subcommands", SUBCOMMANDS),
    Term::List("programs that take only a script", INTERPRETERS),
    Term::List("extensions of those scripts", SCRIPT_EXTENSIONS),
    Term::Number("most words from any program that opens a line to its option", MOST_WORDS_TO_OPTION as u64),
];

pub fn is_in(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    let lead = words.iter().take_while(|word| word.ends_with(':') || is_one_of(word, &["run", "$", "-"])).count();
    opens_command(&words[lead..], words[..lead].contains(&"$"))
        || words.windows(2).any(|pair| is_call(pair[0].trim_start_matches(['"', '\'', '(']), pair[1]))
}

/// A prompt or an option shows a command, whatever its program.
fn opens_command(words: &[&str], has_prompt: bool) -> bool {
    let [first, rest @ ..] = words else { return false };
    let starts_small = |word: &str| word.starts_with(|first: char| first.is_ascii_lowercase());
    let is_option = |word: &&str| word.starts_with('-') && starts_small(word.trim_start_matches('-'));
    !rest.is_empty() && PROGRAMS.contains(first)
        || first.starts_with("./") && (!rest.is_empty() || is_script(first))
        || starts_small(first) && (has_prompt || rest.iter().take(MOST_WORDS_TO_OPTION).any(is_option))
}

fn is_call(program: &str, operand: &str) -> bool {
    let operand = operand.trim_end_matches(['.', ',', ';', '"', '\'', ')']);
    (PROGRAMS.contains(&program) || WORDLIKE_PROGRAMS.contains(&program))
        && (SUBCOMMANDS.contains(&operand) && !INTERPRETERS.contains(&program) || is_script(operand))
}

fn is_script(word: &str) -> bool {
    SCRIPT_EXTENSIONS.contains(&path::extension(word))
}
