//! Follows a step's shell text to the commands that it runs.

use std::rc::Rc;

use super::{Place, Run, Swallowed};
use crate::automation::Script;
use crate::automation::checks::{self, Kind};
use crate::automation::ci::Step;
use crate::automation::reasons::Reasons;
use crate::automation::shell::{self, Arm, Command, OnFailure};
use crate::automation::variables::{Variables, WORK_PER_BYTE};
use crate::automation::words::program_name;
use crate::automation::wrappers::{SHELLS, is_known, presumed_command};
use crate::collections::{Map, Set};
use crate::data::Malformed;
use crate::evidence::tasks::Catalog;
use crate::evidence::{File, Files};
use crate::path;
use crate::patterns::fits;
use crate::rubric::Term;

const MOST_DEPTH: usize = 48;
const MOST_WORK: usize = 48 << 20;
/// What one command costs besides its text.
const COMMAND_WORK: usize = 200;
const WORD_WORK: usize = 64;

pub const TERMS: &[Term] = &[
    Term::Number("most levels of scripts, tasks and wrappers", MOST_DEPTH as u64),
    Term::Number("most bytes of commands that are followed", MOST_WORK as u64),
];

/// Where a command runs, and what it inherits.
#[derive(Clone)]
pub struct Context {
    pub place: Place,
    /// `None` where it is not known.
    pub folder: Option<String>,
    pub variables: Rc<Variables>,
    pub swallowed: Option<Swallowed>,
    /// It stands in a task or script that is named for tests.
    pub is_for_tests: bool,
    /// Its step, or a task or script on the way here, speaks of tests.
    pub may_be_for_tests: bool,
    /// The script shifts its arguments, so any arm of a `case` may be taken.
    pub shifts: bool,
    /// The shell that was last started stops at the first failure.
    pub is_strict: bool,
    /// It is known to give a pipe the result of its last command alone.
    pub has_lax_pipes: bool,
    /// It is a part of building a container's image.
    pub builds_image: bool,
    pub depth: usize,
}

/// The commands of a shell function, and the place from which their lines count.
type Function = (Place, Rc<Vec<Command>>);

pub struct Tracer<'a, 's> {
    pub files: &'a Files,
    pub catalog: &'s Catalog<'a>,
    pub dead_ends: Map<String, Malformed>,
    /// The scripts and programs of the repository, by their names.
    pub programs: Map<&'a str, Vec<&'a File>>,
    pub step: &'s Step,
    /// How often a command has run tests so far.
    pub test_runs: usize,
    /// A command that may run tests, for all that can be seen.
    pub guess: Option<Run>,
    runs: Set<Run>,
    reasons: Map<String, Reasons>,
    /// What this step has run so far, so that cycles end.
    seen: Set<(Place, Vec<String>, Option<String>, bool)>,
    functions: Map<String, Function>,
    work: usize,
}

pub fn follow<'a>(
    steps: &[Step],
    files: &'a Files,
    catalog: &Catalog<'a>,
    has_tests: bool,
) -> (Vec<Run>, Map<String, Malformed>) {
    let Some(step) = steps.first() else { return Default::default() };
    let mut tracer = Tracer::new(step, files, catalog);
    steps.iter().for_each(|step| tracer.step(step));
    // Where tests are seen to run, their failure decides, and no guess makes up for one that is swallowed.
    tracer.runs.extend(tracer.guess.filter(|_| has_tests && tracer.test_runs == 0));
    (tracer.runs.into_iter().collect(), tracer.dead_ends)
}

impl<'a, 's> Tracer<'a, 's> {
    fn new(step: &'s Step, files: &'a Files, catalog: &'s Catalog<'a>) -> Self {
        let mut programs = Map::<_, Vec<_>>::default();
        for file in files.iter().filter(|file| file.automation.is_some()) {
            programs.entry(path::name(&file.path)).or_default().push(file);
        }
        let (dead_ends, runs, reasons, seen, functions) = Default::default();
        Self {
            files,
            catalog,
            dead_ends,
            programs,
            step,
            test_runs: 0,
            guess: None,
            runs,
            reasons,
            seen,
            functions,
            work: 0,
        }
    }

    fn step(&mut self, step: &'s Step) {
        self.step = step;
        (self.seen, self.functions) = Default::default();
        let mut context = Context {
            place: Place { file: step.frame.file.to_string(), line: step.script.line },
            folder: Some(String::new()),
            variables: Rc::new(Variables::within(&step.frame.variables)),
            swallowed: None,
            is_for_tests: false,
            may_be_for_tests: step.frame.is_named_for_tests || step.frame.speaks_of_tests,
            shifts: false,
            is_strict: false,
            has_lax_pipes: step.frame.has_lax_pipes,
            builds_image: false,
            depth: 0,
        };
        let folders = context.variables.expand_one(&step.frame.folder);
        context.folder = self.folder_after(&context, if let [folder] = &folders[..] { folder } else { "*" });
        self.script(
            &Script { is_tolerated: step.frame.is_tolerated, ..step.script.clone() },
            step.frame.on_failure,
            &mut context,
        );
    }

    /// Whether there is room for this much more. Where there is none, the file is a dead end.
    pub fn afford(&mut self, context: &Context, bytes: usize) -> bool {
        self.work = self.work.saturating_add(bytes + COMMAND_WORK + context.variables.take_work() / WORK_PER_BYTE);
        let has_room = self.work <= MOST_WORK && context.depth <= MOST_DEPTH;
        if !has_room && self.dead_ends.is_empty() {
            let malformed =
                Malformed { line: context.place.line, cause: "its commands lead on too far to follow".into() };
            self.dead_ends.insert(context.place.file.clone(), malformed);
        }
        has_room
    }

    pub fn is_new(&mut self, words: &[String], context: &Context) -> bool {
        self.afford(context, words.iter().map(|word| word.len() + WORD_WORK).sum())
            && self.seen.insert((
                context.place.clone(),
                words.to_vec(),
                context.folder.clone(),
                context.swallowed.is_some(),
            ))
    }

    /// Runs a script of the context's file. What it sets stays in the context.
    pub fn script(&mut self, script: &Script, on_failure: OnFailure, context: &mut Context) {
        if !self.afford(context, script.text.len()) {
            return;
        }
        let mut commands = shell::commands_of(&script.text, on_failure);
        context.place.line = script.line;
        context.shifts |= commands.iter().any(|command| command.program() == "shift");
        let mut functions = Map::<String, Vec<Command>>::default();
        for mut command in commands.extract_if(.., |command| command.function.is_some()) {
            functions.entry(command.function.take().unwrap_or_default()).or_default().push(command);
        }
        self.functions.extend(functions.into_iter().map(|(name, body)| (name, (context.place.clone(), Rc::new(body)))));
        self.commands(&commands, script.is_tolerated, context);
    }

    fn commands(&mut self, commands: &[Command], is_tolerated: bool, context: &mut Context) {
        // They are all held while the first is followed.
        self.work += commands.iter().map(|command| command.words.len() * WORD_WORK).sum::<usize>();
        let start = context.place.clone();
        for command in commands {
            context.place = Place { line: start.line + command.line, ..start.clone() };
            if !self.afford(context, 0) || command.arm.as_ref().is_some_and(|arm| !may_take(arm, context)) {
                continue;
            }
            self.work += assign(command, context);
            let outer = context.swallowed.clone();
            if let Some(line) = command.swallowed_at.or(is_tolerated.then_some(command.line)) {
                context.swallowed = Some(self.swallow(context, start.line + line));
            } else if outer.is_none() && self.is_lost_in_pipe(command, context) {
                context.swallowed = Some(Swallowed { is_in_pipe: true, ..self.swallow(context, context.place.line) });
            }
            for form in context.variables.expand(&command.words) {
                self.expanded(command, form, context);
            }
            if let Some((line, input)) =
                command.input.as_ref().filter(|_| command.words.iter().any(|word| SHELLS.contains(&program_name(word))))
            {
                self.script(&Script::new(start.line + line, input), OnFailure::Stops, &mut context.deeper());
            }
            context.swallowed = outer;
        }
    }

    /// It is not, where another step judges the log that the pipe writes.
    fn is_lost_in_pipe(&mut self, command: &Command, context: &Context) -> bool {
        let Some(logs) = command.filtered_by.as_ref().filter(|_| context.has_lax_pipes) else { return false };
        let text = self.text_of(&context.place.file);
        let names_log = |line: &str| logs.iter().any(|log| !log.starts_with('-') && line.contains(log.as_str()));
        let judges_log = |line: &str| names_log(line) && may_judge(line);
        self.afford(context, text.len() / 16) && !text.lines().skip(context.place.line as usize).any(judges_log)
    }

    pub fn text_of(&self, file: &str) -> &'a str {
        self.files.open(file).and_then(|file| file.automation.as_ref()).map_or("", |facts| &facts.text)
    }

    /// The outermost place that lets a command fail is blamed. A reason at any of them, or on the step, explains it.
    fn swallow(&mut self, context: &Context, line: u32) -> Swallowed {
        let Place { file, line: own } = &context.place;
        let headings = self.step.frame.headings.iter().map(|(file, first, last)| (&**file, *first, *last));
        let has_reason =
            headings.chain([(file.as_str(), *own, line.max(*own)), (file, line, line)]).any(|(file, first, last)| {
                let text = self.text_of(file);
                self.reasons.entry(file.to_owned()).or_insert_with(|| Reasons::of(text)).cover(first, last)
            });
        match context.swallowed.clone() {
            Some(outer) => Swallowed { has_reason: has_reason || outer.has_reason, ..outer },
            None => Swallowed { place: context.place.clone(), has_reason, is_in_pipe: false },
        }
    }

    /// A variable's value falls apart into words. One that stands for a whole command is read as shell text.
    fn expanded(&mut self, command: &Command, form: Vec<String>, context: &mut Context) {
        if form.first().is_some_and(|first| first.contains([' ', '\n']) && first != command.program()) {
            // Many forms and tasks lead to the same text. The empty word keeps it apart from a command.
            let key = [String::new(), form.join(" ")];
            if self.is_new(&key, context) {
                let script = Script::new(context.place.line, key[1].trim_start_matches('@'));
                self.script(&script, OnFailure::Stops, &mut context.deeper());
            }
            return;
        }
        let mut words = Vec::new();
        for (written, word) in command.words.iter().zip(form) {
            if written.contains([' ', '\n']) && !written.starts_with("${") {
                words.push(word);
            } else {
                words.extend(word.split_whitespace().map(|part| part.trim_matches(['"', '\'']).to_owned()));
            }
        }
        match words.as_slice() {
            [program, .., folder] if matches!(program.as_str(), "cd" | "pushd" | "Set-Location") => {
                context.folder = if command.is_nested { None } else { self.folder_after(context, folder) };
            }
            [program] if program == "popd" => context.folder = None,
            [program, file, ..] if program == "source" || program == "." => self.source(file, context),
            _ => self.command(&words, context),
        }
    }

    pub fn folder_after(&self, context: &Context, change: &str) -> Option<String> {
        let is_plain = !change.contains(['$', '*', '~']) && !change.starts_with(['/', '-']);
        let folder = path::join(context.folder.as_deref()?, change).filter(|_| is_plain)?;
        // A repository is often checked out into a folder of the workspace, which is then part of each path.
        let inside = folder
            .split_once('/')
            .map(|(_, inside)| inside)
            .filter(|inside| !self.files.is_folder(&folder) && self.files.is_folder(inside));
        Some(inside.unwrap_or(&folder).to_owned())
    }

    pub fn call_function(&mut self, words: &[String], context: &Context) -> bool {
        let Some((place, body)) = self.functions.get(&words[0]).cloned() else { return false };
        let mut inner = Context { place, ..context.with_arguments(&words[1..]) };
        // PowerShell's parameters are not followed, so such a function may run the command that it is given.
        let may_wrap = path::extension(&inner.place.file).starts_with("ps")
            && body.iter().any(|command| !checks::CHORES.contains(&command.program()));
        let earlier_runs = self.test_runs;
        self.commands(&body, false, &mut inner);
        if may_wrap && self.test_runs == earlier_runs && context.swallowed.is_none() {
            self.command(presumed_command(words), &context.deeper());
        }
        true
    }

    pub fn record(&mut self, words: &[String], check: Option<Kind>, context: &Context) {
        // An image's build compiles for the output, so a fallback for that build hides no check of types.
        let check = check.filter(|kind| !(*kind == Kind::Types && context.builds_image && context.swallowed.is_some()));
        let is_forgiven = context.swallowed.is_none() && checks::is_forgiving(words);
        let swallowed =
            if is_forgiven { Some(self.swallow(context, context.place.line)) } else { context.swallowed.clone() };
        self.test_runs += usize::from(check == Some(Kind::Tests));
        self.runs.insert(Run {
            words: words.to_vec(),
            place: context.place.clone(),
            trigger: self.step.frame.trigger,
            check,
            swallowed,
        });
    }
}

impl Context {
    pub fn deeper(&self) -> Self {
        Self { depth: self.depth + 1, ..self.clone() }
    }

    pub fn with_arguments(&self, arguments: &[String]) -> Self {
        let mut variables = Variables::within(&self.variables);
        variables.set_arguments(arguments);
        Self { variables: Rc::new(variables), shifts: false, ..self.deeper() }
    }
}

/// Branches are not followed, so a variable keeps every value that it is given. Tells the bytes assigned.
fn assign(command: &Command, context: &mut Context) -> usize {
    let mut bytes = 0;
    let declared =
        command.words.iter().filter(|_| matches!(command.program(), "export" | "local" | "readonly" | "declare"));
    let plain = command.assignments.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    for (name, value) in plain.chain(declared.filter_map(|word| shell::assignment(word))) {
        for value in context.variables.expand_one(value) {
            bytes += value.len();
            Rc::make_mut(&mut context.variables).add(name, value);
        }
        if bytes > MOST_WORK {
            break;
        }
    }
    bytes
}

/// Whether a line of a pipeline or a script runs a program that may fail on the file that it is given.
fn may_judge(line: &str) -> bool {
    let command = line.trim_start_matches([' ', '\t', '-']).trim_start_matches("run:");
    let words: Vec<&str> = command.split([' ', '(', '"', '\'']).filter(|word| !word.is_empty()).collect();
    let is_unknown =
        |program: &&str| !program.ends_with(':') && !checks::CHORES.contains(program) && !is_known(program);
    words.iter().any(|word| *word != "test" && shell::JUDGES.contains(word))
        || words.len() > 1 && words.first().is_some_and(is_unknown)
}

fn may_take(arm: &Arm, context: &Context) -> bool {
    let fits_arm = |subject: &String| {
        arm.patterns.iter().any(|pattern| pattern.contains(['$', '[', '?']) || fits(subject, pattern))
    };
    context.shifts
        || context.variables.expand_one(&arm.subject).iter().any(|subject| subject.contains('$') || fits_arm(subject))
}
