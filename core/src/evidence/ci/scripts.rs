//! Follows a command into the repository's own script or program.

use super::Place;
use super::programs::asks_for_tests;
use super::trace::{Context, Tracer};
use crate::automation::checks::Kind;
use crate::automation::shell::OnFailure;
use crate::automation::words::{CHORE_WORDS, has_part, names_tests};
use crate::automation::{Facts, Script, embedded, may_have_strict_pipes, mentions, shell};
use crate::evidence::{File, Role, roles, work};
use crate::path;

impl<'a> Tracer<'a, '_> {
    pub fn run_file(&mut self, file: &'a File, words: &[String], context: &Context) {
        let stem = path::stem(&file.path);
        let is_test = file.role == Role::Test && !has_part(stem, CHORE_WORDS) || names_tests(stem);
        let is_for_tests = is_test || asks_for_tests(words) || context.is_for_tests && !has_part(stem, CHORE_WORDS);
        let inner = Context {
            place: Place { file: file.path.clone(), line: 1 },
            is_for_tests,
            may_be_for_tests: context.passes_tests_on_to(stem),
            has_lax_pipes: has_lax_pipes(file, self.text_of(&context.place.file)),
            ..context.with_arguments(&words[1..])
        };
        self.record(words, None, context);
        let earlier_runs = self.test_runs;
        match file.automation.as_deref() {
            Some(facts) if facts.is_shell => {
                self.script(&Script::new(1, &facts.text), on_failure(file, facts, context), &mut inner.clone());
                let asserts = roles::is_named_as_test(&file.path)
                    && file.role == Role::Test
                    && file.code.as_ref().is_some_and(|code| code.assertions > 0);
                if asserts || is_test && self.afford(context, facts.text.len()) && judges(facts) {
                    self.presume_tests(words, context);
                }
            }
            _ if roles::is_named_as_test(&file.path) && file.role == Role::Test => {
                self.record(words, Some(Kind::Tests), context)
            }
            _ => self.run_program(file, words, context, &inner),
        }
        if self.test_runs == earlier_runs && context.swallowed.is_none() {
            self.run_mentions(file, inner);
        }
    }

    /// Only the Unix shell is followed in full. In another script, any command that is spelt out may be reached.
    fn run_mentions(&mut self, file: &'a File, mut context: Context) {
        let is_followed = |facts: &Facts| facts.is_shell && !is_for_windows(file);
        let Some(facts) = file.automation.as_deref().filter(|facts| !is_followed(facts)) else { return };
        if self.afford(&context, facts.text.len()) {
            context.folder = None;
            for (line, words) in mentions::commands(&facts.text, facts.is_shell) {
                context.place.line = line;
                self.command(&words, &context);
            }
        }
    }

    /// Only some of the commands that a program starts can be seen, so its name and arguments count too.
    fn run_program(&mut self, file: &'a File, words: &[String], outer: &Context, inner: &Context) {
        let is_helper_crate = file.path.ends_with("src/main.rs");
        let sources =
            if is_helper_crate { self.files.below(path::parent(&file.path)) } else { std::slice::from_ref(file) };
        for source in sources {
            let Some(facts) = source.automation.as_ref().filter(|facts| self.afford(outer, facts.text.len())) else {
                continue;
            };
            let context = Context {
                place: Place { file: source.path.clone(), line: 1 },
                folder: None,
                is_for_tests: false,
                may_be_for_tests: false,
                ..inner.clone()
            };
            embedded::scripts(&facts.text)
                .iter()
                .for_each(|script| self.script(script, OnFailure::Stops, &mut context.clone()));
        }
        let works = work::is_done_by(file);
        // Loading a module may run its tests.
        if inner.is_for_tests && (works || file.code.as_ref().is_some_and(|code| !code.imports.is_empty())) {
            self.presume_tests(words, outer);
        } else if works {
            self.guess_tests(words, outer);
        }
    }
}

fn on_failure(file: &File, script: &Facts, caller: &Context) -> OnFailure {
    let interpreter = script.text.lines().next().filter(|line| line.starts_with("#!"));
    let is_strict = interpreter.is_some_and(|line| line.split(" -").skip(1).any(|options| options.contains('e')));
    let is_strict = is_strict || caller.is_strict;
    if is_strict || is_for_windows(file) { OnFailure::stops_if(is_strict) } else { OnFailure::CarriesOn }
}

fn is_for_windows(script: &File) -> bool {
    matches!(path::extension(&script.path), "ps1" | "psm1" | "bat" | "cmd")
}

/// A shell file starts with lax pipes, unless it or its caller asks for others.
fn has_lax_pipes(file: &File, caller: &str) -> bool {
    let script =
        file.automation.as_ref().filter(|facts| facts.is_shell && !path::extension(&file.path).starts_with("ps"));
    script.is_some_and(|script| !may_have_strict_pipes(&script.text) && !may_have_strict_pipes(caller))
}

/// A shell script among the tests may judge results itself.
fn judges(facts: &Facts) -> bool {
    shell::commands(&facts.text)
        .iter()
        .any(|command| shell::JUDGES.contains(&command.program()) || command.program().starts_with("assert"))
}
