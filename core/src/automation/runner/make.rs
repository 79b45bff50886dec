//! Makefiles. Both branches of a conditional are taken.

use super::{Call, Reading, Runner, Tasks};
use crate::automation::Script;
use crate::automation::shell::bracketed_length;
use crate::automation::variables::{Variables, WORK_PER_BYTE, as_pattern, reference};
use crate::automation::words::Arguments;
use crate::path;
use crate::rubric::Term;

pub static MAKE: Runner = Runner {
    name: "Make",
    files: &["Makefile", "makefile", "GNUmakefile", "Makefile.*", "*.Makefile", "*.mk", "*.mak", "*.make"],
    programs: &["make", "gmake", "mingw32-make", "nmake"],
    is_documented: true,
    read,
    call,
};

const GENERATORS: &[&str] = &[
    "CMakeLists.txt",
    "configure",
    "configure.ac",
    "Makefile.am",
    "Makefile.in",
    "Makefile.PL",
    "config.m4",
    "extconf.rb",
    "premake5.lua",
];
const CONDITIONALS: &[&str] = &["ifeq", "ifneq", "ifdef", "ifndef", "else", "endif"];
const MOST_NESTING: usize = 8;
const MOST_EXPANDED_BYTES: usize = 4 << 20;
const MOST_NAMES: usize = 512;

pub const TERMS: &[Term] = &[Term::List("files from which a makefile is generated", GENERATORS)];

fn read(path: &str, text: &str) -> Reading {
    let tasks = Tasks { is_part: path::name(path).contains('.'), ..Tasks::default() };
    let mut makefile = Makefile { tasks, variables: Variables::default(), rule: None, expanded_bytes: 0 };
    let mut lines = logical_lines(text);
    while let Some((number, line)) = lines.next() {
        if let Some(name) = line.strip_prefix("define ").and_then(|rest| rest.split_whitespace().next()) {
            let body = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "endef");
            makefile.set(name, body.map(|line| recipe(number, line).text).collect::<Vec<_>>().join("\n"));
        } else {
            makefile.line(number, line);
        }
    }
    Ok(Some(makefile.tasks))
}

/// Lines joined where they end in a backslash.
fn logical_lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let (mut rest, mut number) = (text, 1);
    std::iter::from_fn(move || {
        let end = rest.match_indices('\n').map(|(at, _)| at).find(|&at| !rest[..at].ends_with('\\'));
        let (line, first) = (rest.get(..end.unwrap_or(rest.len())).filter(|_| !rest.is_empty())?, number);
        number += 1 + line.matches('\n').count() as u32;
        rest = rest.get(line.len() + 1..).unwrap_or_default();
        Some((first, line))
    })
}

struct Makefile {
    tasks: Tasks,
    variables: Variables,
    /// The task that holds the recipe being read. A rule's other targets need it.
    rule: Option<String>,
    expanded_bytes: usize,
}

impl Makefile {
    fn line(&mut self, number: u32, line: &str) {
        let code = line.split('#').next().unwrap_or_default().replace("\\\n", " ");
        let (keyword, rest) = code.trim().split_once([' ', '\t']).unwrap_or((code.trim(), ""));
        if let Some(rule) =
            self.rule.clone().filter(|_| line.starts_with(['\t', ' ', '>']) && !CONDITIONALS.contains(&keyword))
            && (line.starts_with('\t')
                || !code.contains(": ") && !code.contains(" = ") && !code.trim_end().ends_with(':'))
        {
            return self.tasks.task(&rule).scripts.push(recipe(number, line));
        }
        match keyword {
            "include" | "-include" | "sinclude" => {
                let files = self
                    .names(&to_shell(rest, 0))
                    .into_iter()
                    .filter(|file| !file.ends_with(".d") && !file.contains(".env"));
                self.tasks.includes.extend(files.map(|file| (file, String::new())));
            }
            "export" | "override" => self.statement(number, rest, line),
            _ if keyword.is_empty() || CONDITIONALS.contains(&keyword) => {}
            _ => {
                self.tasks.is_open |= code.contains("$(eval");
                self.statement(number, &code, line);
            }
        }
    }

    fn statement(&mut self, number: u32, code: &str, line: &str) {
        let code = to_shell(code, 0);
        let Some(at) = code.find([':', '=']) else { return };
        let (left, right) = (code[..at].trim(), code[at..].trim_start_matches(':'));
        self.rule = None;
        match right.strip_prefix('=') {
            Some(value) => self.set(left.trim_end_matches(['?', '+', '!', ' ', '\t']), value.trim().to_owned()),
            None => self.add_rule(left, right.split(';').next().unwrap_or_default()),
        }
        if let Some(rule) = self.rule.clone().filter(|_| right.contains(';')) {
            self.tasks.task(&rule).scripts.extend(line.split_once(';').map(|(_, inline)| recipe(number, inline)));
        }
    }

    fn set(&mut self, name: &str, value: String) {
        if name == ".DEFAULT_GOAL" {
            self.tasks.default = vec![value];
        } else {
            self.variables.add(name, value.as_str());
            self.tasks.variables.push((name.to_owned(), value));
        }
    }

    fn add_rule(&mut self, targets: &str, needs: &str) {
        if let Some((name, value)) = needs.split_once('=') {
            let name = name.trim_end_matches(['?', '+', ':', ' ']).rsplit(' ').next().unwrap_or_default();
            return self.set(name, value.trim().to_owned());
        }
        let targets = self.names(targets);
        let Some(first) = targets.first().filter(|first| !first.starts_with('.') || first.contains(char::is_lowercase))
        else {
            return;
        };
        if self.tasks.default.is_empty() && !first.contains('*') {
            self.tasks.default.push(first.clone());
        }
        let needs = self.names(needs.rsplit(':').next().unwrap_or_default());
        self.tasks.task(first).needs.extend(needs.into_iter().filter(|need| need != "*"));
        targets[1..].iter().for_each(|other| self.tasks.task(other).needs.push(first.clone()));
        self.rule = Some(first.clone());
    }

    /// The words of `text`, with `*` for `%` and for what is not known.
    fn names(&mut self, text: &str) -> Vec<String> {
        let forms = if self.expanded_bytes < MOST_EXPANDED_BYTES {
            self.variables.expand_one(text)
        } else {
            vec![text.to_owned()]
        };
        self.expanded_bytes +=
            forms.iter().map(String::len).sum::<usize>() + self.variables.take_work() / WORK_PER_BYTE;
        let forms = forms.into_iter().map(|form| as_pattern(&form).replace('%', "*"));
        let words = forms.flat_map(|form| form.split_whitespace().map(str::to_owned).collect::<Vec<_>>());
        words.take(MOST_NAMES).collect()
    }
}

fn recipe(number: u32, line: &str) -> Script {
    let command = line.trim_start_matches(['@', '-', '+', '>', ' ', '\t']);
    Script { line: number, text: to_shell(command, 0), is_tolerated: line[..line.len() - command.len()].contains('-') }
}

fn to_shell(text: &str, depth: usize) -> String {
    let (mut shell, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('$') {
        let length = match after.bytes().next() {
            Some(b'(') => bracketed_length(after, b'(', b')'),
            Some(b'{') => bracketed_length(after, b'{', b'}'),
            _ => after.ceil_char_boundary(1),
        };
        shell += before;
        shell += &match &after[..length] {
            "$" => "$".to_owned(),
            "@" => reference("task"),
            "*" => reference("stem"),
            written if depth < MOST_NESTING => {
                function(written.get(1..length.saturating_sub(1)).unwrap_or(written), depth + 1)
            }
            _ => reference("unknown"),
        };
        rest = &after[length..];
    }
    shell + rest
}

/// A variable, or the part of a function's call that it may give back.
fn function(inside: &str, depth: usize) -> String {
    let (name, arguments) = inside.split_once([' ', '\t']).unwrap_or((inside, ""));
    let arguments = to_shell(arguments, depth);
    let (first, others) = arguments.split_once(',').unwrap_or((&arguments, ""));
    match name {
        "call" => format!("{} {}", reference(first.trim()), others.replace(',', " ")),
        "foreach" => others.split_once(',').map_or("", |(_, body)| body).to_owned(),
        "if" => others.replace(',', " "),
        "or" | "strip" | "wildcard" | "sort" | "abspath" | "realpath" => first.to_owned(),
        "addprefix" => format!("{}{}", first.trim(), reference("unknown")),
        "addsuffix" => format!("{}{}", reference("unknown"), first.trim()),
        "patsubst" => others.split(',').next().unwrap_or_default().replace('%', &reference("unknown")),
        _ if name.contains(":%=") => {
            to_shell(name.rsplit('=').next().unwrap_or_default(), depth).replace('%', &reference("unknown"))
        }
        "shell" if arguments.starts_with("which ") || arguments.starts_with("command -v ") => format!("$({arguments})"),
        _ if inside.contains([' ', ':', '$', '=']) => reference("unknown"),
        _ => reference(name),
    }
}

fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["-C", "--directory", "-f", "--file", "-I", "-o", "-W"]);
    let operands: Vec<&str> =
        arguments.operands.iter().copied().filter(|word| word.parse::<u32>().is_err() && *word != "$()").collect();
    let call = Call {
        folder: arguments.value(&["-C", "--directory"]),
        file: arguments.value(&["-f", "--file"]),
        generated_from: GENERATORS,
        ..Call::of_operands(&operands)
    };
    (!arguments.has(&["-n", "--dry-run", "--just-print", "--version", "-v", "--help"])).then_some(call)
}
