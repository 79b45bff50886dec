//! Programs whose work is to run another command.

use super::shell::assignment;
use super::words::{Arguments, owned, program_name};
use super::{checks, runner};
use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

pub const SHELLS: &[&str] = &["sh", "bash", "zsh", "dash", "ash", "ksh", "pwsh", "powershell", "cmd", "su"];
pub const INTERPRETERS: &[&str] = &[
    "python",
    "pypy",
    "py",
    "node",
    "tsx",
    "ts-node",
    "babel-node",
    "vite-node",
    "esno",
    "jiti",
    "ruby",
    "jruby",
    "php",
    "perl",
    "lua",
    "luajit",
    "julia",
    "Rscript",
    "elixir",
    "java",
];
pub const UNREAD_RUNNERS: &[&str] = &["grunt", "gulp", "ant", "bake", "nix", "rye", "vp"];
const SCRIPT_LOADERS: &[&str] = &["Import-Module", "Invoke-Build", "Invoke-psake"];
const INLINE_TEST_MARKS: &[&str] =
    &["pytest.main", "unittest.main", "doctest.test", ".test()", "_test.rb", "test_*.rb"];
pub const BUILDERS_THAT_RUN: &[&str] = &["cargo", "dotnet", "deno", "swift", "dart"];
pub const INSTALLING_WORDS: &[&str] =
    &["add", "install", "require", "remove", "update", "upgrade", "use", "show", "info"];
/// Each program, with the subcommands after which a command follows, if it needs one.
const WRAPPERS: &[(&str, &[&str])] = &[
    ("env", &[]),
    ("sudo", &[]),
    ("time", &[]),
    ("timeout", &[]),
    ("gtimeout", &[]),
    ("nice", &[]),
    ("nohup", &[]),
    ("exec", &[]),
    ("xargs", &[]),
    ("parallel", &[]),
    ("stdbuf", &[]),
    ("call", &[]),
    ("retry", &[]),
    ("arch", &[]),
    ("travis_retry", &[]),
    ("travis_wait", &[]),
    ("xvfb-run", &[]),
    ("xvfb-maybe", &[]),
    ("dbus-run-session", &[]),
    ("valgrind", &[]),
    ("wine", &[]),
    ("xcrun", &[]),
    ("setarch", &[]),
    ("catchsegv", &[]),
    ("command", &[]),
    ("npx", &[]),
    ("pnpx", &[]),
    ("bunx", &[]),
    ("corepack", &[]),
    ("cross-env", &[]),
    ("cross-env-shell", &[]),
    ("dotenv", &[]),
    ("env-cmd", &[]),
    ("nyc", &[]),
    ("c8", &[]),
    ("uvx", &[]),
    ("appraisal", &[]),
    ("bashcov", &[]),
    ("istanbul", &["cover"]),
    ("dotenvx", &["run"]),
    ("uv", &["run"]),
    ("poetry", &["run"]),
    ("pipx", &["run"]),
    ("rye", &["run"]),
    ("conda", &["run"]),
    ("mamba", &["run"]),
    ("micromamba", &["run"]),
    ("coverage", &["run"]),
    ("bundle", &["exec"]),
    ("rbenv", &["exec"]),
    ("pyenv", &["exec"]),
    ("asdf", &["exec"]),
    ("volta", &["run"]),
    ("mise", &["exec", "x"]),
    ("opam", &["exec"]),
    ("nix", &["develop", "shell"]),
    ("devbox", &["run"]),
    ("doppler", &["run"]),
    ("op", &["run"]),
    ("percy", &["exec"]),
    ("firebase", &["emulators:exec"]),
    ("dotnet-coverage", &["collect"]),
    ("composer", &["exec"]),
    ("go", &["tool"]),
    ("phpdbg", &[]),
    ("nix-shell", &[]),
];
/// Programs that take the place of another.
const STAND_INS: &[(&str, &[&str])] = &[
    (
        "cargo",
        &[
            "cross",
            "cargo-hack",
            "cargo-miri",
            "cargo-careful",
            "cargo-zigbuild",
            "cargo-all-features",
            "cargo-minimal-versions",
            "cargo-valgrind",
        ],
    ),
    ("go", &["richgo", "gotip", "tinygo"]),
    ("mvn", &["mvnw", "mvnd"]),
    ("gradle", &["gradlew"]),
    ("docker", &["podman"]),
];
const OPTIONS_WITH_VALUES: &[&str] = &[
    "--with",
    "--from",
    "--spec",
    "--group",
    "--only-group",
    "--extra",
    "--python",
    "--package",
    "--project",
    "--directory",
    "--env-file",
    "--source",
    "--include",
    "--omit",
    "--require",
    "--import",
    "--loader",
    "--name",
    "-n",
    "-r",
    "-e",
    "-I",
    "-W",
    "-X",
    "-d",
];
const CONTAINER_SWITCHES: &[&str] = &[
    "--rm",
    "-i",
    "-t",
    "-it",
    "-ti",
    "-d",
    "-T",
    "--tty",
    "--interactive",
    "--privileged",
    "--init",
    "--no-deps",
    "--build",
    "--service-ports",
    "--no-TTY",
];

pub const TERMS: &[Term] = &[
    Term::List("shells", SHELLS),
    Term::List("interpreters", INTERPRETERS),
    Term::List("commands that load the script that they are given", SCRIPT_LOADERS),
    Term::List("runners whose tasks are not read, and that count as programs on no list", UNREAD_RUNNERS),
    Term::List("marks of inline code that runs tests", INLINE_TEST_MARKS),
    Term::List("tools that build a program and `run` it", BUILDERS_THAT_RUN),
    Term::List("words after which a program on no list does not run the tool that it names", INSTALLING_WORDS),
    Term::Table("programs that run another command", WRAPPERS),
    Term::Table("programs that others stand in for", STAND_INS),
    Term::List("their options that take a value", OPTIONS_WITH_VALUES),
    Term::List("options of a container that take none", CONTAINER_SWITCHES),
];

pub enum Wrapped {
    /// With the folder that it runs in, if that is another.
    Command(Vec<String>, Option<String>),
    Scripts(Vec<String>),
    /// A file that a shell or interpreter runs, and its arguments.
    File(Vec<String>),
}

pub fn unwrap(words: &[String]) -> Option<Wrapped> {
    let (program, rest) = (program_name(words.first()?), &words[1..]);
    let command = |words: &[String]| Some(Wrapped::Command(words.to_vec(), None));
    if let Some((original, _)) = STAND_INS.iter().find(|(_, others)| others.contains(&program)) {
        return command(&[&owned([*original]), rest].concat());
    }
    match program {
        _ if assignment(&words[0]).is_some() && !words[0].contains("==") => command(rest),
        _ if SHELLS.contains(&program) => shell(rest),
        _ if INTERPRETERS.contains(&program) => interpreter(program, rest),
        _ if SCRIPT_LOADERS.contains(&program) => {
            Some(Wrapped::File(rest[rest.iter().position(|word| is_script(word))?..].to_vec()))
        }
        "eval" => Some(Wrapped::Scripts(vec![rest.join(" ")])),
        "command" if rest.first().is_some_and(|option| option.starts_with('-')) => None,
        "concurrently" | "conc" | "start-server-and-test" | "start-test" | "server-test" => {
            Some(side_by_side(program, rest))
        }
        "find" => command(&rest[rest.iter().position(|word| word.starts_with("-exec"))? + 1..]),
        "go" if rest.first()? == "run" => {
            Some(Wrapped::File(rest[1..].iter().skip_while(|word| word.starts_with('-')).cloned().collect()))
        }
        "rustup" if rest.first()? == "run" => command(rest.get(2..)?),
        "uv" if rest.first()? == "tool" => command(&[&words[..1], &rest[1..]].concat()),
        "docker" | "docker-compose" => container(rest),
        _ => listed(program, words),
    }
}

fn listed(program: &str, words: &[String]) -> Option<Wrapped> {
    let (_, subcommands) = WRAPPERS.iter().find(|(wrapper, _)| *wrapper == program)?;
    let head = Arguments::up_to(1, words, OPTIONS_WITH_VALUES);
    let rest =
        if subcommands.is_empty() { &words[1..] } else { subcommands.contains(&head.first()).then_some(head.rest)? };
    let ends_options =
        |word: &String| matches!(word.as_str(), "--" | "--command" | "--run") || program == "nix" && word == "-c";
    let marked = rest
        .iter()
        .position(ends_options)
        .filter(|_| !rest.iter().take_while(|word| !ends_options(word)).any(|word| is_known(word)));
    let inner = marked.map_or_else(|| after_options(program, rest), |at| &rest[at + 1..]);
    let folder = Arguments::of(&words[..words.len() - inner.len()], OPTIONS_WITH_VALUES).value(&["--directory"]);
    Some(match inner.first() {
        Some(script) if script.contains(' ') && assignment(script).is_none() => Wrapped::Scripts(vec![inner.join(" ")]),
        _ => Wrapped::Command(inner.to_vec(), folder),
    })
}

/// No list holds every option that takes a value, so a word after an option must look like a program.
fn after_options<'a>(wrapper: &str, words: &'a [String]) -> &'a [String] {
    let start = (0..words.len()).find(|&index| {
        let (word, previous) =
            (words[index].as_str(), index.checked_sub(1).map_or("", |before| words[before].as_str()));
        let is_value = OPTIONS_WITH_VALUES.contains(&previous) || previous == "-p" && wrapper == "npx";
        let may_be_value =
            previous.starts_with('-') && !previous.contains('=') && !matches!(previous, "--" | "-m" | "--module");
        let is_program = !word.starts_with(|first: char| first == '-' || first.is_ascii_digit());
        is_program && !is_value && (!may_be_value || is_known(word) || is_script(word))
    });
    &words[start.unwrap_or(words.len())..]
}

/// A program on no list may wrap the first known one among its operands.
pub fn presumed_command(words: &[String]) -> &[String] {
    let mut pairs = words.windows(2).take_while(|pair| !INSTALLING_WORDS.contains(&pair[0].as_str()));
    let start = pairs.position(|pair| (pair[0] == "--" || !pair[0].starts_with('-')) && is_known(&pair[1]));
    start.map_or(&[], |before| &words[before + 1..])
}

pub fn is_script(word: &str) -> bool {
    super::has_shell_extension(word) || ["py", "js", "mjs", "cjs", "ts", "rb", "php"].contains(&path::extension(word))
}

/// Whether any list here, of checks or of task runners holds the program.
pub fn is_known(word: &str) -> bool {
    let program = program_name(word);
    [SHELLS, INTERPRETERS, &["pip", "echo"]].iter().any(|list| list.contains(&program))
        || WRAPPERS.iter().any(|(wrapper, _)| *wrapper == program)
        || STAND_INS.iter().any(|(original, others)| *original == program || others.contains(&program))
        || checks::is_tool(program)
        || runner::started_by(program).next().is_some()
}

/// A shell that is told to stop at the first failure.
pub fn is_strict_shell(words: &[String]) -> bool {
    let mut options = words[1..].iter().take_while(|word| word.starts_with('-'));
    SHELLS.contains(&program_name(&words[0]))
        && (options.any(|option| option.contains('e')) || words.iter().any(|word| word == "errexit"))
}

fn shell(words: &[String]) -> Option<Wrapped> {
    let is_inline = |word: &String| {
        is_one_of(word, &["-Command", "/c"]) || word.len() < 7 && word.starts_with('-') && word.ends_with('c')
    };
    let file =
        words.iter().position(|word| !word.starts_with('-') && word.contains(['.', '/', '$']) && !is_inline(word));
    match words.iter().position(is_inline) {
        Some(at) if file.is_none_or(|file| file > at) => Some(Wrapped::Scripts(vec![words[at + 1..].join(" ")])),
        _ if words.first()? == "-n" => None,
        _ => Some(Wrapped::File(
            words[file.or_else(|| words.iter().position(|word| !word.starts_with('-')))?..].to_vec(),
        )),
    }
}

fn interpreter(program: &str, words: &[String]) -> Option<Wrapped> {
    let mut rest = words;
    while let [option, others @ ..] = rest
        && option.starts_with('-')
    {
        let is_python = program.starts_with("py");
        match option.as_str() {
            "-S" if !is_python => return Some(Wrapped::Command(others.to_vec(), None)),
            _ if is_python && !option.starts_with("--") && option.ends_with('m') => {
                return Some(Wrapped::Command(others.to_vec(), None));
            }
            _ if is_python && option.starts_with("-m") => {
                return Some(Wrapped::Command([&owned([&option[2..]]), others].concat(), None));
            }
            "--run" => return Some(Wrapped::Command([&owned(["npm", "run"]), others].concat(), None)),
            "-c" | "-e" if INLINE_TEST_MARKS.iter().any(|mark| others.iter().any(|code| code.contains(mark))) => {
                return Some(Wrapped::Command(owned(["tests"]), None));
            }
            "-c" | "-e" | "-p" | "-l" | "--eval" | "--check" | "--test" | "-" => return None,
            _ => rest = others.get(usize::from(OPTIONS_WITH_VALUES.contains(&option.as_str()) || option == "-cp")..)?,
        }
    }
    Some(Wrapped::File(rest.to_vec()))
}

/// Each operand is a command of its own, or the name of a package script.
fn side_by_side(program: &str, words: &[String]) -> Wrapped {
    let script = |word: &String| match word.split_once(':') {
        Some(("npm" | "pnpm" | "yarn" | "bun", name)) => format!("npm run {name}"),
        _ if !program.starts_with("conc") && !word.contains(' ') => format!("npm run {word}"),
        _ => word.clone(),
    };
    Wrapped::Scripts(
        words
            .iter()
            .filter(|word| {
                !word.starts_with('-') && word.contains([' ', ':']) || !program.starts_with("conc") || is_known(word)
            })
            .map(script)
            .collect(),
    )
}

/// The command after the image or service.
fn container(words: &[String]) -> Option<Wrapped> {
    let mut rest = &words[words.iter().position(|word| word == "run" || word == "exec")? + 1..];
    let mut entry_point = None;
    while let [option, others @ ..] = rest
        && option.starts_with(['-', '$'])
        && (option.starts_with('-') || others.first().is_some_and(|next| next.starts_with('-')))
    {
        entry_point = entry_point.or(others.first().filter(|_| option == "--entrypoint"));
        let has_value =
            option.starts_with('-') && !option.contains('=') && !CONTAINER_SWITCHES.contains(&option.as_str());
        rest = others.get(usize::from(has_value)..)?;
    }
    let inner: Vec<String> = entry_point.into_iter().chain(rest.get(1..)?).cloned().collect();
    // Which folder of the repository a container works in is not known.
    (!inner.is_empty()).then(|| Wrapped::Command(inner, Some("*".into())))
}
