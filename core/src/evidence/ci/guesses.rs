//! Commands that cannot be followed, and of which only a name suggests that they run tests.

use super::Run;
use super::trace::{Context, Tracer};
use crate::automation::checks::{self, Kind};
use crate::automation::hearsay::{names_other_work, speaks_of_tests};
use crate::automation::words::program_name;
use crate::automation::wrappers::INSTALLING_WORDS;

impl Tracer<'_, '_> {
    /// Keeps the first such command, in case no other is found to run tests.
    pub fn guess_tests(&mut self, words: &[String], context: &Context) {
        if self.guess.is_none() && context.swallowed.is_none() && self.may_run_tests(words, context) {
            let (place, trigger) = (context.place.clone(), self.step.frame.trigger);
            self.guess = Some(Run { words: words.to_vec(), place, trigger, check: Some(Kind::Tests), swallowed: None });
        }
    }

    fn may_run_tests(&self, words: &[String], context: &Context) -> bool {
        let program = program_name(&words[0]);
        let does_other_work = |word: &String| {
            !word.starts_with('-') && names_other_work(program_name(word)) || INSTALLING_WORDS.contains(&word.as_str())
        };
        // A linter is given the tests' files and folders too.
        let asks_for_them = |pair: &[String]| {
            !pair[0].starts_with('-')
                && !pair[1].contains(['/', '.', '=', ' '])
                && !self.files.is_folder(&pair[1])
                && speaks_of_tests(&pair[1])
        };
        let is_cmdlet = program.starts_with(char::is_uppercase) && program.contains('-');
        let is_program = program.starts_with(char::is_alphabetic) && !is_cmdlet;
        !checks::is_idle(words)
            && !words.iter().take(2).any(does_other_work)
            && (speaks_of_tests(program)
                || is_program && (context.may_be_for_tests || words.windows(2).any(asks_for_them)))
    }
}

impl Context {
    /// Whether a task or script of this name, started here, may be for tests.
    pub fn passes_tests_on_to(&self, name: &str) -> bool {
        speaks_of_tests(name) || self.may_be_for_tests && !names_other_work(name)
    }
}
