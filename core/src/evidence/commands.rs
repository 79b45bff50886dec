//! The scripts and targets that the guides tell a reader to run, and whether each is defined.

use super::tasks::Catalog;
use super::{File, Files};
use crate::automation::runner::{self, Call, Runner};
use crate::automation::shell::{self, Command};
use crate::automation::words::{Arguments, fits, has_part, program_name};
use crate::automation::wrappers::{self, Wrapped};
use crate::collections::{Map, Set};
use crate::data::Malformed;
use crate::document::{Document, Snippet, kinds};
use crate::path;
use crate::rubric::Term;

const SHELL_LANGUAGES: &[&str] = &[
    "",
    "sh",
    "bash",
    "zsh",
    "fish",
    "shell",
    "console",
    "terminal",
    "shell-session",
    "shellsession",
    "sh-session",
    "shellscript",
    "shell-script",
    "powershell",
    "pwsh",
    "ps1",
    "ps",
    "cmd",
    "bat",
    "batch",
    "text",
    "txt",
    "plaintext",
    "none",
    "cli",
];
const PROMPTS: &[&str] = &["$ ", "% ", "> ", "❯ ", "PS> "];
const PLACEHOLDERS: &[&str] = &[
    "foo",
    "bar",
    "xxx",
    "xyz",
    "x",
    "script",
    "scriptname",
    "command",
    "cmd",
    "target",
    "name",
    "task",
    "taskname",
    "recipe",
    "your",
    "my",
    "something",
];
/// A line with one of these among its operands is a sentence.
const PROSE_WORDS: &[&str] = &[
    "a",
    "an",
    "the",
    "it",
    "sure",
    "is",
    "are",
    "to",
    "of",
    "for",
    "and",
    "or",
    "with",
    "in",
    "on",
    "as",
    "that",
    "this",
    "your",
    "you",
    "will",
    "not",
    "like",
    "use",
    "changes",
    "workspaces",
];
const SCAFFOLDERS: &[&str] = &["create", "init", "new", "degit", "giget", "cookiecutter", "copier"];

pub const TERMS: &[Term] = &[
    Term::List("languages of code blocks that hold commands", SHELL_LANGUAGES),
    Term::List("prompts", PROMPTS),
    Term::List("parts of names that are placeholders", PLACEHOLDERS),
    Term::List("words that show a line to be a sentence", PROSE_WORDS),
    Term::List("words of commands that start a new project", SCAFFOLDERS),
    Term::Group(runner::TERMS),
];

/// A task that a guide names.
pub struct Documented {
    pub file: String,
    pub line: u32,
    pub program: String,
    pub name: String,
    pub is_defined: bool,
    /// A file of its runner that does not parse, and so may hold the definition.
    pub unreadable: Option<(String, Malformed)>,
}

/// What all the files of one runner define together.
#[derive(Default)]
struct Definitions<'a> {
    names: Set<String>,
    patterns: Set<String>,
    other_names: Set<&'a str>,
    is_open: bool,
    exists: bool,
    unreadable: Option<(String, Malformed)>,
}

impl<'a> Definitions<'a> {
    fn of(runner: &Runner, catalog: &Catalog<'a>) -> Self {
        let broken = catalog.malformed.iter().find(|(owner, ..)| owner.name == runner.name);
        let unreadable = broken.map(|(_, file, malformed)| ((*file).to_owned(), (*malformed).clone()));
        let mut all = Self { exists: unreadable.is_some(), unreadable, ..Self::default() };
        for file in catalog.files_of(runner) {
            let family = catalog.family(runner, file);
            for (prefix, member) in &family.members {
                for name in member.tasks.named.keys() {
                    if name.contains('*') { &mut all.patterns } else { &mut all.names }
                        .insert(format!("{prefix}{name}"));
                }
            }
            all.other_names.extend(file.tasks.other_names.iter().map(String::as_str));
            (all.exists, all.is_open) = (true, all.is_open || family.is_open);
        }
        all
    }

    /// A rule for any name at all only swallows arguments, and defines nothing.
    fn has(&self, name: &str) -> bool {
        self.names.contains(name) || self.patterns.iter().any(|pattern| pattern != "*" && fits(pattern, name))
    }

    /// The name may be that of a dependency's program, or be put together from an environment's factors.
    fn may_have(&self, name: &str) -> bool {
        let has_factor = |part: &str| {
            self.other_names.iter().any(|other| {
                other.split(['-', '/', '@']).any(|own| {
                    own == part || own.strip_suffix(['s']) == Some(part) || own.strip_suffix("js") == Some(part)
                })
            })
        };
        self.other_names.contains(name) || name.split('-').all(has_factor)
    }
}

pub fn documented<'a>(files: &'a Files, catalog: &Catalog<'a>) -> Vec<Documented> {
    let mut finder = Finder { files, catalog, definitions: Map::default(), found: Vec::new() };
    for file in files.iter().filter(|file| file.role.is_judged()) {
        if let Some(document) = &file.document {
            finder.guide(file, document);
        }
    }
    finder.found
}

struct Finder<'a, 'c> {
    files: &'a Files,
    catalog: &'c Catalog<'a>,
    definitions: Map<&'static str, Definitions<'a>>,
    found: Vec<Documented>,
}

/// How far a guide has been read.
struct Guide<'a> {
    file: &'a str,
    /// The names that its own samples define, for the reader to copy.
    shown: Set<&'a str>,
    /// The folders into which it clones a repository.
    clones: Vec<String>,
    /// Its commands have led the reader into another project.
    is_elsewhere: bool,
}

impl<'a> Finder<'a, '_> {
    fn guide(&mut self, file: &'a File, document: &'a Document) {
        let lines =
            document.snippets.iter().filter(|snippet| snippet.is_block).flat_map(|snippet| snippet.text.lines());
        let mut guide = Guide {
            file: &file.path,
            shown: lines.flat_map(shown_names).collect(),
            clones: Vec::new(),
            is_elsewhere: false,
        };
        for snippet in document.snippets.iter().filter(|snippet| SHELL_LANGUAGES.contains(&snippet.language.as_str())) {
            for (line, command) in commands(snippet) {
                if snippet.is_block {
                    self.follow_reader(&command.words, &mut guide);
                }
                self.command(&command.words, line, snippet, &guide);
            }
        }
    }

    fn follow_reader(&self, words: &[String], guide: &mut Guide<'_>) {
        let operands = Arguments::of(words, &["--depth", "-b", "--branch"]).operands;
        match (words.first().map_or("", String::as_str), operands.as_slice()) {
            ("git", ["clone", .., last]) | ("gh", ["repo", "clone" | "fork", .., last]) => {
                guide.clones.push(path::name(last.trim_end_matches('/')).trim_end_matches(".git").to_owned());
                guide.is_elsewhere = false;
            }
            ("git", ["clone"]) => guide.clones.push("*".into()),
            ("cd", [folder]) => {
                let bases = [path::parent(guide.file), ""];
                let is_here = bases
                    .iter()
                    .filter_map(|base| path::join(base, folder))
                    .any(|folder| self.files.is_folder(&folder));
                let is_clone =
                    guide.clones.iter().rev().take(8).any(|clone| folder.split('/').any(|part| fits(clone, part)));
                guide.is_elsewhere =
                    !is_here && !is_clone && (guide.is_elsewhere || has_part(folder, &["my", "your", "path"]));
            }
            ("npm" | "pnpm" | "yarn" | "bun" | "npx" | "bunx" | "cookiecutter" | "copier" | "rails", _) => {
                let scaffolds = |word: &&str| SCAFFOLDERS.contains(word) || path::name(word).starts_with("create-");
                guide.is_elsewhere |= operands.iter().take(2).take_while(|word| **word != "run").any(scaffolds);
            }
            _ => {}
        }
    }

    fn command(&mut self, words: &[String], line: u32, snippet: &Snippet, guide: &Guide<'a>) {
        let unwrapped = std::iter::successors(Some(words.to_vec()), |words| match wrappers::unwrap(words)? {
            Wrapped::Command(inner, None) => Some(inner),
            _ => None,
        });
        let Some(words) = unwrapped.take(4).last().filter(|words| !words.is_empty()) else { return };
        let program = program_name(&words[0]);
        let Some(runner) = runner::started_by(program).find(|runner| runner.is_documented) else { return };
        let Some(call) = (runner.call)(&words).filter(|call| !call.is_optional && !is_sentence(&words, call)) else {
            return;
        };
        let definitions = self.definitions.entry(runner.name).or_insert_with(|| Definitions::of(runner, self.catalog));
        let is_beside = self.catalog.files_in(runner, path::parent(guide.file)).next().is_some();
        let is_for_a_part =
            kinds::is_readme(guide.file) && !matches!(path::parent(guide.file), "" | ".github" | "docs");
        if !snippet.is_block && !definitions.exists || is_for_a_part && !is_beside {
            return;
        }
        // The words after a recipe's name may be its arguments.
        let names = if call.arguments.is_empty() { &call.names[..] } else { &call.names[..call.names.len().min(1)] };
        for name in names.iter().take_while(|name| is_name(name)) {
            let is_defined = definitions.has(name);
            let may_be_program = !call.otherwise.is_empty() && (name.contains(['.', '/']) || wrappers::is_known(name));
            let is_out_of_sight = definitions.is_open
                || self.catalog.is_generated(&call)
                || (!call.otherwise.is_empty() || program == "tox") && definitions.may_have(name);
            let is_for_the_reader = guide.is_elsewhere
                || guide.shown.contains(name.as_str())
                || has_part(name, PLACEHOLDERS) && !name.contains(':');
            let is_another_runner_s = runner::started_by(program)
                .any(|other| !other.is_documented && self.catalog.files_of(other).next().is_some());
            if is_defined || !(may_be_program || is_out_of_sight || is_for_the_reader || is_another_runner_s) {
                self.found.push(Documented {
                    file: guide.file.to_owned(),
                    line,
                    program: program.to_owned(),
                    name: name.clone(),
                    is_defined,
                    unreadable: definitions.unreadable.clone(),
                });
            }
        }
    }
}

/// Each line is read alone, so that an apostrophe in prose or output hides nothing. Where some have a prompt, the rest are output.
fn commands(snippet: &Snippet) -> Vec<(u32, Command)> {
    let after_prompt = |line| PROMPTS.iter().find_map(|prompt| str::trim_start(line).strip_prefix(prompt));
    let has_prompts = snippet.text.lines().any(|line| line.trim_start().starts_with("$ "));
    let lines: Vec<(u32, &str)> = (snippet.line..).zip(snippet.text.lines()).collect();
    let mut commands = Vec::new();
    for lines in lines.split_inclusive(|(_, line)| !line.ends_with('\\')) {
        let (number, first) = lines[0];
        if !has_prompts || first.trim_start().starts_with("$ ") {
            let rest = lines[1..].iter().map(|(_, line)| *line);
            let text = [after_prompt(first).unwrap_or(first)].into_iter().chain(rest).collect::<Vec<_>>().join("\n");
            commands.extend(
                shell::commands(&without_remarks(&text)).into_iter().map(|command| (number + command.line, command)),
            );
        }
    }
    commands
}

/// Drops a description that follows a command, and keeps `<placeholders>` from reading as redirections.
fn without_remarks(line: &str) -> String {
    let end = ["   ", " - ", " // ", " (", " → ", " — ", " -> "].iter().filter_map(|mark| line.trim().find(mark)).min();
    let line = line.trim();
    crate::automation::variables::rewrite(
        &line[..end.filter(|_| !line.contains('\n')).unwrap_or(line.len())],
        ("<", ">"),
        |_| "$placeholder".into(),
    )
}

/// What a sample of a manifest or makefile defines on this line.
fn shown_names(line: &str) -> Vec<&str> {
    let quoted =
        line.split("\":").filter(|_| line.contains("\":")).filter_map(|before| Some(before.rsplit_once('"')?.1));
    let target =
        line.split_once(':').filter(|(name, rest)| is_name(name) && (rest.is_empty() || rest.starts_with(' ')));
    quoted.chain(target.map(|(name, _)| name)).collect()
}

fn is_name(word: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_:./".contains(letter);
    word.contains(|letter: char| letter.is_ascii_lowercase())
        && word.chars().all(is_allowed)
        && !word.ends_with([':', '.', '-'])
        && !word.starts_with(|first: char| first.is_ascii_digit() || first == 'v' && word.contains('.'))
}

fn is_sentence(words: &[String], call: &Call) -> bool {
    let mut operands = call.names.iter().chain(call.arguments.iter().take_while(|word| !word.starts_with('-')));
    words.get(1).is_none_or(|word| word != "run") && operands.any(|word| PROSE_WORDS.contains(&word.as_str()))
}
