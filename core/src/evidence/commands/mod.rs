//! The scripts and targets that the guides tell a reader to run, and whether each is defined.

mod definitions;
mod promises;
mod snippets;

use self::definitions::{Definitions, PROGRAM_VERBS};
use self::snippets::{PROMPTS, commands, is_name, shown_names};
use super::tasks::Catalog;
use super::{File, Files};
use crate::automation::runner::{self, Call};
use crate::automation::words::{Arguments, has_part, program_name};
use crate::automation::wrappers::{self, Wrapped};
use crate::collections::{Map, Set};
use crate::data::Malformed;
use crate::document::{Document, Snippet, kinds};
use crate::path;
use crate::patterns::fits;
use crate::rubric::Term;
use crate::spelling::{has_word, name_words};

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
    "some",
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
const SHARED_PROGRAM_NAMES: &[&str] = &["composer"];
const OTHER_BRANCH_WORDS: &[&str] = &["pages", "docs", "website", "site", "www", "legacy"];
const ELSEWHERE_LINES: u32 = 40;
const SCAFFOLDERS: &[&str] = &["create", "init", "new", "degit", "giget", "cookiecutter", "copier"];

pub const TERMS: &[Term] = &[
    Term::List("languages of code blocks that hold commands", SHELL_LANGUAGES),
    Term::List("prompts", PROMPTS),
    Term::List("parts of names that are placeholders", PLACEHOLDERS),
    Term::List("words that show a line to be a sentence", PROSE_WORDS),
    Term::Group(promises::TERMS),
    Term::List("verbs that a dependency may put before its name to name a program", PROGRAM_VERBS),
    Term::List("runners that count only where their file is, as other tools bear their name", SHARED_PROGRAM_NAMES),
    Term::List("words of commands that start a new project", SCAFFOLDERS),
    Term::List("words in the name of a branch that holds another project", OTHER_BRANCH_WORDS),
    Term::Number("lines for which a guide stays in another project", ELSEWHERE_LINES as u64),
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

pub fn documented<'a>(files: &'a Files, catalog: &Catalog<'a>) -> Vec<Documented> {
    let mut finder = Finder { files, catalog, definitions: Map::default(), found: Vec::new() };
    for file in files.iter().filter(|file| file.role.is_judged()) {
        if let Some(document) = &file.document
            && !promises::is_for_users(&file.path, document)
        {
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
    /// The lines whose commands are only examples, are for the reader's project, or are to be run only if they exist.
    unpromised: Set<u32>,
    /// The folders into which it clones a repository.
    clones: Set<String>,
    /// It is a site's page, and a site is often kept apart from the project that it describes.
    is_site_page: bool,
    /// The words in the names of the packages that it installs.
    installed: Set<String>,
    /// The folders of this repository that it leads the reader into.
    folders: Set<String>,
    /// The line up to which its commands are meant for another project.
    elsewhere_until: u32,
}

impl<'a> Finder<'a, '_> {
    fn guide(&mut self, file: &'a File, document: &'a Document) {
        let lines =
            document.snippets.iter().filter(|snippet| snippet.is_block).flat_map(|snippet| snippet.text.lines());
        let mut guide = Guide {
            file: &file.path,
            shown: lines.flat_map(shown_names).collect(),
            unpromised: promises::unpromised_lines(document),
            clones: Set::default(),
            is_site_page: document.is_site_page && !kinds::is_readme(&file.path) && !kinds::is_instruction(&file.path),
            installed: Set::default(),
            folders: Set::from_iter(["", path::parent(&file.path)].map(str::to_owned)),
            elsewhere_until: 0,
        };
        for snippet in document.snippets.iter().filter(|snippet| SHELL_LANGUAGES.contains(&snippet.language.as_str())) {
            for (line, command) in commands(snippet) {
                if snippet.is_block || command.program() == "cd" {
                    self.follow_reader(&command.words, line, &mut guide);
                }
                self.command(&command.words, line, snippet, &guide);
            }
        }
    }

    fn follow_reader(&self, words: &[String], line: u32, guide: &mut Guide<'_>) {
        let operands = Arguments::of(words, &["--depth", "-b", "-c", "--branch"]).operands;
        match (words.first().map_or("", String::as_str), operands.as_slice()) {
            ("git", ["clone", .., last]) | ("gh", ["repo", "clone" | "fork", .., last]) => {
                guide.clones.insert(path::name(last.trim_end_matches('/')).trim_end_matches(".git").to_owned());
                guide.elsewhere_until = 0;
            }
            ("git", ["checkout" | "switch", branch])
                if has_word(branch, OTHER_BRANCH_WORDS) && !self.files.exists(branch.trim_end_matches('/')) =>
            {
                guide.elsewhere_until = line + ELSEWHERE_LINES;
            }
            ("cd", [folder]) => {
                let bases = [path::parent(guide.file), ""];
                let is_here = bases
                    .iter()
                    .filter_map(|base| path::join(base, folder))
                    .any(|folder| self.files.is_folder(&folder));
                guide.folders.extend(path::join("", folder).filter(|_| is_here));
                // Of several repositories that a guide clones, any may be another's.
                let is_clone =
                    guide.clones.iter().rev().take(8).any(|clone| folder.split('/').any(|part| fits(part, clone)));
                let is_foreign = line < guide.elsewhere_until
                    || folder.starts_with(['/', '~'])
                    || has_part(folder, &["my", "your", "path"]);
                let leaves = self.is_submodule(folder, guide)
                    || !is_here && if is_clone { guide.clones.len() > 1 || guide.is_site_page } else { is_foreign };
                guide.elsewhere_until = if leaves { line + ELSEWHERE_LINES } else { 0 };
            }
            ("npm" | "pnpm" | "yarn" | "bun" | "npx" | "bunx" | "cookiecutter" | "copier" | "rails", _) => {
                if let ["add" | "install" | "i", packages @ ..] = operands.as_slice() {
                    guide.installed.extend(packages.iter().flat_map(|name| name_words(name)).map(str::to_owned));
                }
                let scaffolds = |word: &&str| SCAFFOLDERS.contains(word) || path::name(word).starts_with("create-");
                if operands.iter().take(2).take_while(|word| **word != "run").any(scaffolds) {
                    guide.elsewhere_until = line + ELSEWHERE_LINES;
                }
            }
            _ => {}
        }
    }

    /// Its task files are another repository's, and are not here.
    fn is_submodule(&self, folder: &str, guide: &Guide<'_>) -> bool {
        [path::parent(guide.file), ""]
            .iter()
            .filter_map(|base| path::join(base, folder))
            .any(|folder| self.files.is_in_submodule(&folder))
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
        if call.folder.as_ref().is_some_and(|folder| self.is_submodule(folder, guide)) {
            return;
        }
        let definitions = self.definitions.entry(runner.name).or_insert_with(|| Definitions::of(runner, self.catalog));
        let is_beside = self.catalog.files_in(runner, path::parent(guide.file)).next().is_some();
        let is_for_a_part =
            kinds::is_readme(guide.file) && !matches!(path::parent(guide.file), "" | ".github" | "docs");
        let needs_file = !snippet.is_block || SHARED_PROGRAM_NAMES.contains(&program);
        if needs_file && !definitions.exists || is_for_a_part && !is_beside {
            return;
        }
        // The words after a recipe's name may be its arguments.
        let names = if call.arguments.is_empty() { &call.names[..] } else { &call.names[..call.names.len().min(1)] };
        for name in names.iter().take_while(|name| is_name(name)) {
            let is_defined = definitions.has(name);
            let is_installed = name_words(name).all(|word| guide.installed.contains(word));
            let may_be_program =
                !call.otherwise.is_empty() && (name.contains(['.', '/']) || wrappers::is_known(name) || is_installed);
            let is_caught =
                definitions.catch_alls.iter().any(|folder| guide.folders.contains(*folder) || call.folder.is_some());
            let is_out_of_sight = is_caught
                || definitions.is_open
                || self.catalog.is_generated(&call)
                || !call.otherwise.is_empty() && definitions.is_named_after_dependency(name)
                || (!call.otherwise.is_empty() || matches!(program, "tox" | "composer")) && definitions.may_have(name);
            let is_for_the_reader = line < guide.elsewhere_until
                || is_for_a_part && is_installed
                || guide.unpromised.contains(&line)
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

fn is_sentence(words: &[String], call: &Call) -> bool {
    let mut operands = call.names.iter().chain(call.arguments.iter().take_while(|word| !word.starts_with('-')));
    // `task :test do` defines a task in Ruby.
    let is_definition =
        words.get(1).is_some_and(|word| word.starts_with(':')) || words.last().is_some_and(|word| word == "do");
    is_definition
        || words.get(1).is_none_or(|word| word != "run") && operands.any(|word| PROSE_WORDS.contains(&word.as_str()))
}
