//! Rake's tasks, read by the lines and indentation that they are written with.

use super::{Call, Reading, Runner, Tasks};
use crate::automation::Script;
use crate::automation::embedded::{self, Piece};
use crate::automation::variables::rewrite;
use crate::automation::words::{Arguments, owned};
use crate::collections::Set;
use crate::path;
use crate::rubric::Term;

pub static RAKE: Runner = Runner {
    name: "Rake",
    files: &["Rakefile", "rakefile", "Rakefile.rb", "rakefile.rb", "*.rake"],
    programs: &["rake", "rails"],
    is_documented: true,
    read,
    call,
};

/// Each class that defines a task, with the task's usual name and the command that it runs.
const TASK_CLASSES: &[(&str, &[&str])] = &[
    ("TestTask", &["test", "minitest"]),
    ("RSpec::Core::RakeTask", &["spec", "rspec"]),
    ("Cucumber::Rake::Task", &["cucumber", "cucumber"]),
    ("RuboCop::RakeTask", &["rubocop", "rubocop"]),
    ("YardocTask", &["yard", "yard"]),
];
const GEM_TASKS: &[&str] = &[
    "build",
    "build:checksum",
    "install",
    "install:local",
    "release",
    "release:guard_clean",
    "release:source_control_push",
    "release:rubygem_push",
    "clean",
    "clobber",
];
/// Libraries that define no task by being loaded.
const PLAIN_LIBRARIES: &[&str] = &[
    "rake",
    "rake/testtask",
    "rspec/core/rake_task",
    "rubocop/rake_task",
    "minitest/test_task",
    "bundler",
    "bundler/setup",
    "fileutils",
    "rubygems",
    "date",
    "json",
    "yaml",
    "yard",
];
const MOST_NESTING: usize = 16;
const MOST_HEADER_LINES: usize = 20;

pub const TERMS: &[Term] = &[
    Term::Table("classes that define a Rake task, with its name and command", TASK_CLASSES),
    Term::List("Rake tasks that Bundler defines", GEM_TASKS),
    Term::List("libraries that define no Rake task when loaded", PLAIN_LIBRARIES),
];

struct Rakefile<'a> {
    tasks: Tasks,
    /// The methods that it defines.
    methods: Set<&'a str>,
    /// Each open namespace, with its indentation.
    namespaces: Vec<(usize, String)>,
    /// The task whose body is being read, with its indentation.
    current: Option<(usize, String)>,
}

fn read(path: &str, text: &str) -> Reading {
    let is_part = path::extension(path) == "rake";
    let includes = if is_part { Vec::new() } else { vec![("*.rake".to_owned(), String::new())] };
    let tasks = Tasks { is_part, includes, default: owned(["default"]), ..Tasks::default() };
    let methods = text.lines().filter_map(|line| line.trim_start().strip_prefix("def ")?.split([' ', '(']).next());
    let mut rakefile = Rakefile { tasks, methods: methods.collect(), namespaces: Vec::new(), current: None };
    let mut scripts = embedded::scripts(text).into_iter().peekable();
    let lines: Vec<&str> = text.lines().collect();
    for (number, index) in (1..).zip(0..lines.len()) {
        rakefile.line(number, &lines[index..]);
        while let Some(script) = scripts.next_if(|script| script.line <= number) {
            rakefile.add(script);
        }
    }
    Ok(Some(rakefile.tasks))
}

impl Rakefile<'_> {
    fn line(&mut self, number: u32, lines: &[&str]) {
        let code = lines[0].trim_start();
        if code.is_empty() || code.starts_with('#') {
            return;
        }
        let indentation = lines[0].len() - code.len();
        self.namespaces.retain(|(opened, _)| *opened < indentation);
        self.current.take_if(|(opened, _)| *opened >= indentation);
        let (keyword, rest) = code.split_once([' ', '(']).unwrap_or((code, ""));
        let named = || names(rest).into_iter().next();
        match keyword {
            "namespace" if self.namespaces.len() < MOST_NESTING => {
                self.namespaces.push((indentation, named().unwrap_or("*".into())))
            }
            "task" | "multitask" => self.task(indentation, &header(rest, &lines[1..])),
            "require" | "load" | "require_relative" if self.current.is_some() => self.loads(number, rest),
            "require" if rest.contains("bundler/gem_tasks") => {
                GEM_TASKS.iter().for_each(|name| _ = self.tasks.task(name))
            }
            "require" | "load" | "require_relative" | "import" => {
                self.tasks.is_open |=
                    !rest.contains("version") && !named().is_some_and(|name| PLAIN_LIBRARIES.contains(&name.as_str()));
            }
            _ if keyword.ends_with("load_tasks") => {
                self.tasks.is_open = true;
                self.tasks.task("default").scripts.push(Script::new(number, "rails test"));
            }
            _ => self.statement(number, indentation, keyword, rest),
        }
    }

    fn statement(&mut self, number: u32, indentation: usize, keyword: &str, rest: &str) {
        let class = keyword.strip_suffix(".new").or_else(|| keyword.strip_suffix(".create")).unwrap_or_default();
        if let Some((_, [usual_name, command])) = TASK_CLASSES.iter().find(|(known, _)| class.ends_with(known)) {
            let is_unnamed = rest.is_empty() || rest.starts_with("do") || rest.starts_with(['{', ')']);
            self.task(indentation, &if is_unnamed { format!(":{usual_name}") } else { rest.to_owned() });
            return self.add(Script::new(number, *command));
        }
        self.tasks.is_open |=
            class.contains("Task") || keyword.ends_with("install_tasks") || keyword.starts_with("Hoe.");
        let line = format!("{keyword} {rest}");
        if let Some((_, invoked)) = line.split_once("Rake::Task[") {
            let mut names = names(invoked).into_iter();
            match self.current.clone() {
                Some((_, current)) => self.tasks.task(&current).needs.push(names.next().unwrap_or("*".into())),
                None if invoked.contains("enhance") => self.task(indentation, invoked),
                None => {}
            }
        } else if line.contains("require ") || line.contains("load ") {
            self.loads(number, &line);
        } else if keyword.ends_with(".call") || self.methods.contains(keyword) {
            // Its own code is followed no further, and counts as a program on no list does.
            self.add(Script::new(number, keyword));
        }
    }

    /// A task that loads files by a pattern or a variable runs the tests in them.
    fn loads(&mut self, number: u32, code: &str) {
        if code.contains("_test") || code.contains("test_") || code.contains("autorun") {
            self.add(Script::new(number, "minitest"));
        }
    }

    fn task(&mut self, indentation: usize, header: &str) {
        let mut names = names(header).into_iter();
        let is_literal = header.starts_with([':', '"', '\''])
            || header.split([' ', ',']).next().is_some_and(|word| word.ends_with(':'));
        let own = names.next().filter(|_| is_literal).unwrap_or("*".into());
        let prefix: String = self.namespaces.iter().map(|(_, name)| format!("{name}:")).collect();
        let name = format!("{prefix}{own}");
        let mut needs: Vec<String> = names.collect();
        // Prerequisites that are worked out at run time may be any task.
        needs.extend(
            (needs.is_empty() && (header.contains("=>") || header.contains(": ")) && !header.contains("[]"))
                .then(|| "*".into()),
        );
        self.tasks.task(&name).needs.extend(needs.into_iter().flat_map(|need| [format!("{prefix}{need}"), need]));
        self.current = Some((indentation, name));
    }

    fn add(&mut self, script: Script) {
        if let Some((_, name)) = self.current.clone() {
            self.tasks.task(&name).scripts.push(script);
        }
    }
}

/// A task's declaration, up to its block. A list of prerequisites may go on over several lines.
fn header(start: &str, following: &[&str]) -> String {
    let mut header = start.to_owned();
    for line in following.iter().take(MOST_HEADER_LINES) {
        if header.matches('[').count() <= header.matches(']').count() {
            break;
        }
        header = format!("{header} {line}");
    }
    let end = [" do", " { "]
        .iter()
        .filter_map(|opener| {
            header
                .rfind(opener)
                .filter(|&at| !header[at + opener.len()..].starts_with(char::is_alphabetic) || *opener == " { ")
        })
        .min();
    header[..end.unwrap_or(header.len())].to_owned()
}

/// The symbols, strings and words of a `%w` list in some code.
fn names(code: &str) -> Vec<String> {
    let code = rewrite(code, ("#{", "}"), |_| "*".into());
    let (plain, listed) = code.split_once("%w").or_else(|| code.split_once("%i")).unwrap_or((&code, ""));
    let pieces: Vec<Piece<'_>> = embedded::pieces(plain).into_iter().map(|(_, piece)| piece).collect();
    let is_colon = |index: Option<usize>| index.and_then(|index| pieces.get(index)) == Some(&Piece::Mark(':'));
    let literal = pieces.iter().enumerate().filter_map(|(index, piece)| match piece {
        Piece::Text(text) => Some(*text),
        Piece::Name(name) => (is_colon(index.checked_sub(1)) || index == 0 && is_colon(Some(1))).then_some(*name),
        Piece::Mark(_) => None,
    });
    owned(literal.chain(listed.split([' ', '[', ']', '(', ')', '{', '}']).filter(|word| !word.is_empty())))
}

fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["-f", "--rakefile", "-C", "-I", "-r"]);
    let operands: Vec<&str> = arguments.operands.iter().filter_map(|word| word.split('[').next()).collect();
    let (folder, file) = (arguments.value(&["-C"]), arguments.value(&["-f", "--rakefile"]));
    let is_rails = words[0].ends_with("rails");
    let call = Call { folder, file, is_optional: is_rails, ..Call::of_operands(&operands) };
    let is_idle = arguments.has(&["-T", "--tasks", "-D", "-P", "-n", "--dry-run", "--version"])
        || is_rails && operands.is_empty();
    (!is_idle).then_some(call)
}
