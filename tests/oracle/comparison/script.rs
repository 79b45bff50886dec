//! The parts of JavaScript's and TypeScript's grammars.

use super::walk::{Part, Place};

pub fn script(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "comment"
            if place.text().starts_with("/// <reference path") || place.text().starts_with("/// <reference types") =>
        {
            Some(Part::Directive)
        }
        "new_expression" if place.field_text("constructor") == "URL" => {
            let [file, base] = place.arguments()[..] else { return None };
            (file.kind() == "string" && base.text().contains("import.meta") && !file.text().contains(':'))
                .then_some(Part::Import)
        }
        "comment" | "hash_bang_line" => Some(Part::Comment),
        "string" | "template_string" | "template_literal_type" | "regex" => Some(Part::String),
        "import_statement" => Some(Part::Import),
        "export_statement" => place.field("source").map(|_| Part::Import),
        "function_declaration" | "function_expression" | "generator_function" | "generator_function_declaration" => {
            Some(Part::Function(place, false))
        }
        "arrow_function" => Some(Part::Function(place.field("parameters").unwrap_or(place), false)),
        "method_definition" => Some(Part::Function(place.field("name")?, false)),
        "call_expression" => {
            let (callee, arguments) = (place.field_text("function"), place.arguments());
            let mocker = callee.strip_prefix("vi.").or(callee.strip_prefix("jest."));
            let imports = matches!(callee, "require" | "import" | "require.resolve" | "import.meta.resolve")
                || matches!(
                    mocker,
                    Some("mock" | "doMock" | "unmock" | "requireActual" | "importActual" | "unstable_mockModule")
                );
            let is_plain = |file: &Place<'_>| file.kind().ends_with("string") && !file.text().contains("${");
            let is_beside = |file: &Place<'_>| {
                matches!(file.field_text("function"), "path.join" | "path.resolve")
                    && file
                        .arguments()
                        .split_first()
                        .is_some_and(|(folder, rest)| folder.text() == "__dirname" && rest.iter().all(is_plain))
            };
            if imports && arguments.first().is_some_and(|file| is_plain(file) || is_beside(file)) {
                return Some(Part::Import);
            }
            is_script_case(place).then_some(Part::Case)
        }
        _ => None,
    }
}

fn is_script_case(call: Place<'_>) -> bool {
    let callee = call.field_text("function");
    let callee = callee.strip_prefix("t.").unwrap_or(callee);
    let mut words = callee.split(['(', '`', '<']).next().unwrap_or_default().split('.').map(str::trim);
    let is_modifier = |word| {
        matches!(
            word,
            "skip"
                | "only"
                | "each"
                | "for"
                | "concurrent"
                | "sequential"
                | "skipIf"
                | "runIf"
                | "fails"
                | "failing"
                | "todo"
                | "fixme"
        )
    };
    let is_table = [".each", ".for", ".skipIf", ".runIf"].iter().any(|ending| callee.ends_with(ending));
    let is_titled = call.arguments().first().is_some_and(|title| title.kind().contains("string"));
    let has_body = call.arguments().iter().skip(1).any(|body| body.kind().contains("function"));
    let is_parameter =
        || call.ancestors().any(|outer| outer.field_text("parameters").trim_matches(['(', ')']) == callee);
    matches!(words.next(), Some("it" | "test" | "xit"))
        && words.all(is_modifier)
        && !is_table
        && (has_body || is_titled && !is_parameter())
}
