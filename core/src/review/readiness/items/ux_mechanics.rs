//! UX mechanics: what each kind of interface owes its users.

use super::{Banding, Limit, Measure, Sheet, has_source};
use crate::evidence::{File, Role};
use crate::path;
use crate::review::readiness::context::Context;
use crate::review::readiness::facts::nature::Interface;
use crate::review::readiness::facts::signs;
use crate::review::readiness::{Observation, Tenths};
use crate::spelling::has_word;

const CHANGELOG_WORDS: &[&str] = &["changelog", "changes", "history", "news", "releases", "release", "upgrading"];
const PAGE_FOLDERS: &[&str] = &["pages", "routes", "views", "screens"];

static ROUTES: Measure = Measure { key: "page_routes", name: "Routes between pages", limit: Limit::Needed(1) };
static LABELS: Measure = Measure {
    key: "page_labelled_forms_percent",
    name: "Percent of files with form fields that also have labels",
    limit: Limit::AtLeast(&[80, 40]),
};
static ERROR_STATES: Measure =
    Measure { key: "page_error_states", name: "Error states on a page", limit: Limit::Needed(3) };
static HELP: Measure = Measure { key: "command_help", name: "A command's help", limit: Limit::Needed(3) };
static EXIT_CODES: Measure =
    Measure { key: "command_exit_codes", name: "A command's exit codes", limit: Limit::Needed(2) };
static CONTRACT: Measure = Measure { key: "api_contract", name: "An API contract", limit: Limit::Needed(2) };
static VERSIONS: Measure = Measure { key: "api_versions", name: "API versions", limit: Limit::Needed(1) };
static VALIDATION: Measure = Measure { key: "api_validation", name: "Validation of requests", limit: Limit::Needed(2) };
static LIMITS: Measure = Measure { key: "api_limits", name: "Limits on rate or size", limit: Limit::Needed(1) };
static USAGE: Measure =
    Measure { key: "library_usage", name: "A library's usage in its README", limit: Limit::Needed(3) };
static REFERENCE: Measure =
    Measure { key: "library_reference", name: "A library's guides or examples", limit: Limit::Needed(1) };
static CHANGELOG: Measure =
    Measure { key: "library_changelog", name: "A library's changelog", limit: Limit::Needed(1) };

pub static BANDING: Banding = Banding {
    key: "ux_mechanics",
    title: "UX mechanics",
    how: "Only the measures of the project's kind are taken: page, command line, API or library. Each kind can reach \
        5. It is 0 without source, and null where a native toolkit draws the interface.",
    question: Some(
        "For its kind of interface, does it treat its users well? A page needs routes, labels and error states; a \
        command line help and exit codes; an API a contract, versions, validation and limits. 0 is none of them, 3 the \
        main ones with real gaps, and 5 all of them.",
    ),
    measures: &[
        &ROUTES,
        &LABELS,
        &ERROR_STATES,
        &HELP,
        &EXIT_CODES,
        &CONTRACT,
        &VERSIONS,
        &VALIDATION,
        &LIMITS,
        &USAGE,
        &REFERENCE,
        &CHANGELOG,
    ],
    measure,
};

fn measure(context: &Context<'_>, sheet: &mut Sheet) {
    sheet.note("kind", context.facts.interface);
    let (noun, measure_kind): (_, fn(&Context<'_>, &mut Sheet)) = match context.facts.interface {
        Some(Interface::Page) => ("a page", measure_page),
        Some(Interface::CommandLine) => ("a command line", measure_command),
        Some(Interface::Api) => ("an API", measure_api),
        Some(Interface::Library) => ("a library", measure_library),
        None => return sheet.unscored("A native toolkit draws its interface, and that kind is not measured."),
    };
    if context.facts.interface == Some(Interface::Page) && !context.is_mostly_unread() || has_source(context, sheet) {
        sheet.open_with(format!("Its interface is {noun}."));
        measure_kind(context, sheet);
    }
}

fn measure_page(context: &Context<'_>, sheet: &mut Sheet) {
    let (survey, files) = (&context.facts.survey, &context.evidence.files);
    let is_routed = |&index: &usize| {
        let path = &files[index].path;
        path::stem(path).trim_start_matches('+') == "page" || path::folders(path).any(|it| PAGE_FOLDERS.contains(&it))
    };
    let has_routes =
        survey.has(&signs::ROUTER) || !context.facts.routes.list.is_empty() || survey.pages.iter().any(is_routed);
    sheet.presence(&ROUTES, has_routes);
    let forms: Vec<_> = survey.places(&signs::FORM_FIELD).collect();
    let bare = forms.iter().filter(|(index, _)| !survey.is_in(&signs::LABEL, *index));
    let bare: Vec<_> = bare
        .map(|&(index, line)| Observation::at(&files[index].path, line, "This file has form fields, and no label."))
        .collect();
    sheet.located(&LABELS, Tenths::ratio(forms.len() - bare.len(), forms.len(), 100), "labels", &bare);
    let is_error_page = |&index: &usize| {
        let name = path::name(&files[index].path);
        has_word(name, &["error", "errors", "found"]) || name.starts_with("404") || name.starts_with("500")
    };
    sheet.presence(&ERROR_STATES, survey.has(&signs::ERROR_STATE) || survey.pages.iter().any(is_error_page));
}

fn measure_command(context: &Context<'_>, sheet: &mut Sheet) {
    let survey = &context.facts.survey;
    sheet.presence(&HELP, survey.has(&signs::ARGUMENT_PARSER) || survey.has(&signs::USAGE));
    sheet.presence(&EXIT_CODES, survey.has(&signs::EXIT_CODE));
}

fn measure_api(context: &Context<'_>, sheet: &mut Sheet) {
    let survey = &context.facts.survey;
    let has_contract_file = context.evidence.files.iter().any(|file| file.is_api_contract);
    sheet.presence(&CONTRACT, has_contract_file || survey.has(&signs::CONTRACT));
    sheet.presence(&VERSIONS, survey.has(&signs::API_VERSION));
    sheet.presence(&VALIDATION, survey.has(&signs::VALIDATION));
    sheet.presence(&LIMITS, survey.has(&signs::REQUEST_LIMIT));
}

fn measure_library(context: &Context<'_>, sheet: &mut Sheet) {
    let (files, guide) = (&context.evidence.files, &context.facts.guide);
    let is_changelog = |file: &File| file.role == Role::Documentation && has_word(&file.path, CHANGELOG_WORDS);
    let is_guide = |file: &File| file.is_aside || has_word(path::name(&file.path), &["example", "guide", "manual"]);
    sheet.presence(&USAGE, guide.shows_code || guide.links_to_guide);
    sheet.presence(&REFERENCE, guide.links_to_guide || files.iter().any(is_guide));
    sheet.presence(&CHANGELOG, files.iter().any(is_changelog));
}
