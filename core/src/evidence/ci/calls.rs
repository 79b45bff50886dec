//! Follows a call of a task runner into the tasks that it names.

use std::rc::Rc;

use super::Place;
use super::trace::{Context, Tracer};
use crate::automation::Script;
use crate::automation::checks::Kind;
use crate::automation::runner::{self, Call, Runner};
use crate::automation::shell::OnFailure;
use crate::automation::variables::{Variables, as_pattern};
use crate::automation::words::{names_tests, owned};
use crate::collections::Set;
use crate::ecosystem::nuget::untested;
use crate::evidence::roles::is_test_folder;
use crate::evidence::tasks::{Family, Found};
use crate::path;

impl<'a> Tracer<'a, '_> {
    pub fn call(&mut self, runner: &Runner, call: &Call, words: &[String], context: &Context) {
        let folder = call.folder.as_ref().map_or(context.folder.clone(), |folder| self.folder_after(context, folder));
        let context = &Context { folder, builds_image: context.builds_image || call.builds_image, ..context.clone() };
        let (mut is_found, mut is_open) = (false, call.is_open || self.catalog.is_generated(call));
        let searches_all = call.members.is_some() || call.file.is_some() || context.folder.is_none();
        if searches_all && !self.afford(context, self.catalog.files_of(runner).count()) {
            return;
        }
        let only_runs_a_program = call.names.is_empty() && !call.otherwise.is_empty();
        for file in
            self.catalog.targets(runner, call, context.folder.as_deref()).into_iter().filter(|_| !only_runs_a_program)
        {
            let family = self.catalog.family(runner, file);
            if !self.afford(context, family.members.iter().map(|(_, file)| file.tasks.variables.len()).sum()) {
                return;
            }
            let has_lax_pipes = !family.is_open && family.members.iter().all(|(_, file)| file.tasks.has_lax_pipes);
            let inner = Context { has_lax_pipes, ..inside(&family, call, context) };
            let defaults =
                family.members.iter().map(|(_, file)| &file.tasks.default).find(|default| !default.is_empty());
            let names = match defaults.filter(|_| call.names.is_empty()) {
                Some(defaults) => known_names(defaults, &inner),
                None => call.names.iter().map(|name| as_pattern(name)).collect(),
            };
            names.iter().for_each(|name| is_found |= self.task(&family, name, call, &inner));
            is_open |= family.is_open;
        }
        if !is_found {
            self.not_found(runner, call, is_open.then_some(words), context);
        }
    }

    /// Whether the command is given a project without tests, or the build's own settings skip them and it leaves them so.
    pub fn skips_tests(&mut self, program: &str, words: &[String], context: &Context) -> bool {
        let Some(folder) = context.folder.as_deref() else { return false };
        if let ("dotnet", [_, _, target, ..]) = (program, words)
            && let Some(target) = path::join(folder, target)
            && self.afford(context, self.files.below(path::parent(&target)).len())
            && untested::is_untested(&target, self.files)
        {
            return true;
        }
        let mut builds = runner::started_by(program).flat_map(|runner| self.catalog.files_in(runner, folder));
        builds.any(|build| build.tasks.skips_tests) && !runner::may_override_settings(words, folder, self.files)
    }

    /// `open` holds the call's words where the task may be defined out of sight.
    fn not_found(&mut self, runner: &Runner, call: &Call, open: Option<&[String]>, context: &Context) {
        let may_test = |name: &String| names_tests(name) || runner::TASKS_THAT_TEST.contains(&name.as_str());
        let is_standard = |name: &String| runner::GENERATED_TEST_TASKS.contains(&name.as_str());
        match open {
            Some(words) if call.names.iter().any(is_standard) && self.catalog.is_generated(call) => {
                self.record(words, Some(Kind::Tests), context)
            }
            Some(words) if call.names.iter().any(may_test) => self.presume_tests(words, context),
            Some(words) if call.names.iter().any(|name| name != "all") => self.guess_tests(words, context),
            _ => {}
        }
        // `yarn test:unit` without such a script is no program of that name.
        if call.names.is_empty()
            || !call.otherwise.first().is_some_and(|program| {
                names_tests(program) && !program.contains('.') && !crate::automation::wrappers::is_known(program)
            })
        {
            self.command(&call.otherwise, context);
        }
        for (owner, file, malformed) in &self.catalog.malformed {
            let is_near = context.folder.as_deref().is_none_or(|folder| folder.starts_with(path::parent(file)));
            if owner.name == runner.name && (is_near || call.members.is_some()) {
                self.dead_ends.insert((*file).to_owned(), (*malformed).clone());
            }
        }
    }

    /// Runs a task and all that it needs. Tells whether there is one of that name.
    fn task(&mut self, family: &Family<'a>, name: &str, call: &Call, context: &Context) -> bool {
        let mut waiting = vec![(name.to_owned(), call.arguments.as_slice())];
        let mut is_found = false;
        while let Some((name, arguments)) =
            waiting.pop().filter(|(name, _)| self.afford(context, 8 * family.cost_of(name)))
        {
            for found in family.find(&name) {
                is_found = true;
                let at = Context { place: Place { file: found.file.to_owned(), line: 0 }, ..context.clone() };
                let key = [
                    &owned([name.as_str(), found.name]),
                    arguments,
                    &call.variables.iter().map(|(_, value)| value.clone()).collect::<Vec<_>>(),
                ]
                .concat();
                if self.is_new(&key, &at) {
                    let inner = self.within_task(&found, &name, at.with_arguments(arguments));
                    found
                        .task
                        .scripts
                        .iter()
                        .for_each(|script| self.script(script, on_failure(script, &inner), &mut inner.clone()));
                    for need in known_names(&found.task.needs, &inner) {
                        waiting
                            .extend((!found.prefix.is_empty()).then(|| (format!("{}{need}", found.prefix), &[][..])));
                        waiting.push((need, &[]));
                    }
                }
            }
        }
        is_found
    }

    fn within_task(&self, found: &Found<'a>, wanted: &str, mut context: Context) -> Context {
        let name = if found.name.contains('*') { wanted } else { found.name };
        let (start, end) = found.name.split_once('*').unwrap_or_default();
        let variables = Rc::make_mut(&mut context.variables);
        variables.add("task", name);
        variables.add("stem", name.trim_start_matches(start).trim_end_matches(end));
        found.task.variables.iter().for_each(|(name, value)| variables.add(name, value));
        if !found.prefix.is_empty() {
            context.folder = None;
        }
        if let Some(folder) = &found.task.folder {
            context.folder = self.folder_after(&context, folder);
        }
        context.may_be_for_tests = context.passes_tests_on_to(name);
        let is_in_tests = context.folder.as_deref().is_some_and(|folder| is_test_folder(path::name(folder)));
        Context { is_for_tests: names_tests(name) || is_in_tests && matches!(name, "all" | "run" | "check"), ..context }
    }
}

/// Runners differ in how they run several lines. One line goes to a plain shell, unless their file sets another up.
fn on_failure(script: &Script, context: &Context) -> OnFailure {
    if context.has_lax_pipes && !script.text.contains('\n') { OnFailure::CarriesOn } else { OnFailure::Unknown }
}

/// The variables of a call win over those of the file. Those of the file and of the environment both count.
fn inside(family: &Family<'_>, call: &Call, context: &Context) -> Context {
    let mut of_file = Variables::within(&context.variables);
    let definitions = || family.members.iter().flat_map(|(_, file)| &file.tasks.variables);
    let (mut own, mut named) = (Variables::default(), Set::<&str>::default());
    definitions().for_each(|(name, value)| own.add(name, value));
    for (name, value) in definitions() {
        of_file.add(name, value);
        // A file that calls itself, or shares an included one with its caller, learns nothing from the caller's copy.
        if named.insert(name) && context.variables.adds_to(&own, name) {
            context
                .variables
                .expand_one(&format!("${{{name}}}"))
                .into_iter()
                .for_each(|value| of_file.add(name, value));
        }
    }
    let mut of_call = Variables::within(&Rc::new(of_file));
    call.variables.iter().for_each(|(name, value)| of_call.add(name, value));
    Context { folder: Some(family.head.folder().to_owned()), variables: Rc::new(of_call), ..context.clone() }
}

/// The names with their variables filled in, but for those of which nothing is known.
fn known_names(names: &[String], context: &Context) -> Vec<String> {
    let forms = names.iter().flat_map(|name| context.variables.expand_one(name)).filter(|form| !form.starts_with('$'));
    forms.flat_map(|form| owned(as_pattern(&form).split([' ', ',']))).collect()
}
