//! What one command is: a check, a call of tasks, a wrapper, or a file of the repository.

use super::Place;
use super::trace::{Context, Tracer};
use crate::automation::checks::{self, CHORES, Kind};
use crate::automation::shell::OnFailure;
use crate::automation::words::{Arguments, CHORE_WORDS, has_part, names_tests, owned, program_name};
use crate::automation::wrappers::{self, Wrapped};
use crate::automation::{Script, may_have_strict_pipes, runner, unread};
use crate::evidence::{File, Role, roles};
use crate::path;

impl<'a> Tracer<'a, '_> {
    pub fn command(&mut self, words: &[String], context: &Context) {
        if words.is_empty() || !self.is_new(words, context) || self.call_function(words, context) {
            return;
        }
        let (context, program) = (&context.deeper(), program_name(&words[0]));
        if program.starts_with('$') || words[0].starts_with('$') && !words[0].contains('/') {
            return self.command(&guess(words), context);
        }
        let own_file = self.file(&words[0], context).filter(|_| words[0].contains(['/', '.']));
        if let Some(file) = own_file.filter(|file| is_own_script(file, program)) {
            return self.run_file(file, words, context);
        }
        let check =
            checks::kind_of(words).filter(|kind| *kind != Kind::Tests || !self.skips_tests(program, words, context));
        self.record(words, check, context);
        if builds_and_runs_tests(words, context) {
            self.presume_tests(words, context);
        }
        let calls: Vec<_> =
            runner::started_by(program).filter_map(|runner| Some((runner, (runner.call)(words)?))).collect();
        match wrappers::unwrap(words) {
            _ if check == Some(Kind::Tests) => {}
            Some(wrapped) => {
                let has_lax_pipes = context.has_lax_pipes && !words.iter().any(|word| may_have_strict_pipes(word));
                self.wrapped(
                    wrapped,
                    &Context { is_strict: wrappers::is_strict_shell(words), has_lax_pipes, ..context.clone() },
                )
            }
            None if !calls.is_empty() => {
                calls.iter().for_each(|(runner, call)| self.call(runner, call, words, context))
            }
            None if !wrappers::is_known(program) || wrappers::UNREAD_RUNNERS.contains(&program) => {
                self.unknown(words, context)
            }
            None => {}
        }
    }

    fn wrapped(&mut self, wrapped: Wrapped, context: &Context) {
        match wrapped {
            Wrapped::Command(words, None) => self.command(&words, context),
            Wrapped::Command(words, Some(folder)) => {
                self.command(&words, &Context { folder: self.folder_after(context, &folder), ..context.clone() })
            }
            Wrapped::Scripts(texts) => {
                texts.iter().for_each(|text| {
                    self.script(
                        &Script::new(context.place.line, text),
                        OnFailure::stops_if(context.is_strict),
                        &mut context.clone(),
                    )
                });
            }
            Wrapped::File(words) => match words.first().and_then(|name| self.module(name, context)) {
                Some(file) if is_own_script(file, program_name(&words[0])) => self.run_file(file, &words, context),
                _ => self.command(&words, context),
            },
        }
    }

    /// A program that no list holds runs tests if it, its first or last operand, its task or its step is named for them.
    fn unknown(&mut self, words: &[String], context: &Context) {
        let program = program_name(&words[0]);
        // PowerShell's `Test-Path` and its kin ask a question.
        let is_question = program.starts_with("Test-") && !program.contains('.');
        let is_chore = is_question || CHORES.contains(&program) && !(program == "test" && words[0].contains('/'));
        let is_missing_script = wrappers::is_script(&words[0]);
        let is_at_hand = !is_missing_script
            || words[0].contains("node_modules")
            || words[0].contains(['*', '$'])
            || self.is_built(&words[0], context);
        if is_chore || !is_at_hand {
            return;
        }
        let is_whole_step = self.step.frame.is_named_for_tests && context.place.file == *self.step.frame.file;
        let is_test_program = words[0].contains('/') && roles::names_test_program(program);
        let is_among_tests = lies_among_tests(&words[0]) || matches!(words, [_, only] if lies_among_tests(only));
        if names_tests(program)
            || asks_for_tests(words)
            || context.is_for_tests
            || is_whole_step
            || is_test_program
            || is_among_tests
            || ends_in_tests(words)
            || self.hands_over_to_tests(words, context)
        {
            self.presume_tests(words, context);
        } else if context.swallowed.is_none() {
            match wrappers::presumed_command(words) {
                [] => self.guess_tests(words, context),
                wrapped => self.command(wrapped, context),
            }
        }
    }

    /// The command asks a task file that is not followed, and that mentions a test runner, for more than other work.
    fn hands_over_to_tests(&mut self, words: &[String], context: &Context) -> bool {
        let mentions_tests = |file: &File| {
            unread::is_read_by(program_name(&words[0]), &file.path)
                && file.automation.as_ref().is_some_and(|facts| unread::mentions_test_runner(&facts.text))
        };
        unread::may_ask_for_tests(words)
            && self.afford(context, self.files.len())
            && self.files.iter().any(mentions_tests)
    }

    fn is_built(&self, name: &str, context: &Context) -> bool {
        let path = path::join(context.folder.as_deref().unwrap_or_default(), name).unwrap_or_default();
        context.folder.is_none() || self.files.exists(&path) || self.files.is_git_ignored(&path)
    }

    /// A guess can spare a repository, but never accuse it, so one whose failure is swallowed is dropped.
    pub fn presume_tests(&mut self, words: &[String], context: &Context) {
        if context.swallowed.is_none() && !checks::is_idle(words) {
            self.record(words, Some(Kind::Tests), context);
        }
    }

    /// An interpreter may be given a file without its extension, or the folder that holds it.
    fn module(&self, word: &str, context: &Context) -> Option<&'a File> {
        ["", ".js", "/index.js"].iter().find_map(|ending| self.file(&[word, ending].concat(), context))
    }

    /// The file that a word names. Where a part of its path is not known, the end must fit.
    fn file(&self, word: &str, context: &Context) -> Option<&'a File> {
        let known = word.rsplit_once('$').map_or(Some(word), |(_, after)| Some(after.split_once('/')?.1))?;
        let bases = [context.folder.as_deref().unwrap_or_default(), path::parent(&context.place.file), ""];
        let is_exact = known == word && context.folder.is_some() && !word.starts_with('/');
        let by_path = |base: &&str| self.files.open(&path::join(base, known)?);
        if is_exact {
            // The repository may be checked out into a folder, which then opens the path.
            let inside = known
                .trim_start_matches("./")
                .split_once('/')
                .filter(|(first, _)| !self.files.is_folder(first) && !self.files.is_git_ignored(&format!("{first}/a")));
            return [bases[0], ""].iter().find_map(by_path).or_else(|| self.files.open(inside?.1));
        }
        let end = known.trim_start_matches(['.', '/']);
        let by_end = || {
            self.programs
                .get(path::name(known))?
                .iter()
                .copied()
                .find(|file| file.path.ends_with(end) || known.ends_with(&file.path))
        };
        bases.iter().find_map(by_path).or_else(by_end)
    }

    pub fn source(&mut self, name: &str, context: &mut Context) {
        let Some(file) = self.file(name, context) else { return };
        if let Some(facts) = file.automation.as_ref().filter(|_| self.is_new(&owned([".", name]), context)) {
            let mut inner = Context { place: Place { file: file.path.clone(), line: 1 }, ..context.deeper() };
            self.script(&Script::new(1, &facts.text), OnFailure::Stops, &mut inner);
            context.variables = inner.variables;
        }
    }
}

/// A tool's launcher, such as `gradlew` or `bin/rails`, is known by its name instead.
fn is_own_script(file: &File, program: &str) -> bool {
    !wrappers::is_known(program)
        || program.len() < path::name(&file.path).len() && file.role == Role::Source && file.code.is_some()
}

pub fn asks_for_tests(words: &[String]) -> bool {
    let arguments = Arguments::of(words, &[]);
    // A variable that nothing sets stands for no word.
    let first = arguments.operands.iter().copied().find(|operand| !operand.starts_with('$')).unwrap_or_default();
    names_tests(first) && !first.contains(['/', '.'])
        || arguments.has(&["--test", "--self-test", "--selftest", "--run-tests"])
}

fn lies_among_tests(word: &str) -> bool {
    path::folders(word).any(roles::is_test_folder) && !has_part(path::name(word), CHORE_WORDS)
}

/// `tool run :test` and `tool /t:Test`, but not `tool --database test`.
fn ends_in_tests(words: &[String]) -> bool {
    let [.., before, last] = words else { return false };
    !before.starts_with('-') && last.rsplit([':', '#']).next().is_some_and(|task| task.eq_ignore_ascii_case("test"))
}

/// What a program does that is built and run in one go cannot be seen, so its task and its arguments must tell.
fn builds_and_runs_tests(words: &[String], context: &Context) -> bool {
    let is_for_tests = |word: &String| !word.starts_with('-') && names_tests(path::name(word));
    wrappers::BUILDERS_THAT_RUN.contains(&program_name(&words[0]))
        && words.get(1).is_some_and(|word| word == "run")
        && (context.is_for_tests || words.iter().any(is_for_tests))
}

/// A variable that is not known may be named for its program, as `$PYTHON` is, or hold a prefix or nothing.
fn guess(words: &[String]) -> Vec<String> {
    let name = path::name(&words[0]).to_ascii_lowercase();
    let named = name
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .rfind(|part| *part != "env" && wrappers::is_known(part));
    let program = match words.get(1).map(String::as_str) {
        _ if named.is_some() => named,
        Some("-m") => Some("python"),
        Some("test") => Some("runner"),
        Some("run") => Some("yarn"),
        _ => names_tests(&name).then_some("tests"),
    };
    [&owned(program), &words[1..]].concat()
}
