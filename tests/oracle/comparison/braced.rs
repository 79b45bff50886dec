//! The parts of the grammars of C, C++, C#, PHP, Kotlin and Swift.

use super::walk::{Part, Place};

fn child<'a>(place: Place<'a>, kind: &str) -> Option<Place<'a>> {
    place.children().into_iter().find(|child| child.kind() == kind)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric())
}

pub fn c(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "comment" => Some(Part::Comment),
        "string_literal" | "raw_string_literal" | "char_literal" => Some(Part::String),
        "preproc_include" => Some(Part::Import),
        "preproc_def" | "preproc_function_def" | "preproc_call" => Some(Part::Unread),
        // The grammar takes the body in `void flush() override {};` for a field's value.
        "field_declaration" if child(place, "function_declarator").and(child(place, "initializer_list")).is_some() => {
            Some(Part::Opaque)
        }
        "function_definition" => {
            let is_local = place.ancestors().any(|outer| outer.kind() == "function_definition");
            let mut declarators = std::iter::successors(place.field("declarator"), |outer| {
                outer.field("declarator").or(outer.children().pop().filter(|_| outer.kind() == "reference_declarator"))
            });
            let Some(function) = declarators.find(|declarator| declarator.kind().contains("function_declarator"))
            else {
                return Some(Part::Opaque);
            };
            let name = std::iter::successors(function.field("declarator"), |name| name.field("name")).last();
            place
                .field("body")
                .or(child(place, "try_statement"))
                .filter(|_| !is_local)
                .and(Some(Part::Function(name.unwrap_or(function), false)))
        }
        _ => None,
    }
}

pub fn csharp(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "comment" => Some(Part::Comment),
        "documentation_comment" => {
            Some(if place.text().starts_with("///") { Part::LineComments } else { Part::Comment })
        }
        "string_literal"
        | "verbatim_string_literal"
        | "raw_string_literal"
        | "interpolated_string_expression"
        | "character_literal" => Some(Part::String),
        // The grammar reads only the first branch of an `#if`.
        "preproc_else" | "preproc_region" | "preproc_endregion" | "preproc_error" | "preproc_warning" => {
            Some(Part::Unread)
        }
        "using_directive" => Some(Part::Import),
        "method_declaration"
        | "constructor_declaration"
        | "local_function_statement"
        | "operator_declaration"
        | "conversion_operator_declaration" => {
            let lists = place.children().into_iter().filter(|child| child.kind() == "attribute_list");
            let is_test = lists.flat_map(Place::children).any(|attribute| {
                let name = attribute.field_text("name");
                matches!(name, "Test" | "TestCase" | "TestCaseSource")
                    || ["Fact", "Theory", "TestMethod"].iter().any(|ending| name.ends_with(ending))
            });
            place.field("body").and(Some(Part::Function(place.field("name").or(place.field("parameters"))?, is_test)))
        }
        _ => None,
    }
}

pub fn php(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        // The grammar takes a heredoc's last line for a comment if it starts with `#`.
        "comment" => (!place.parent()?.kind().starts_with("heredoc")).then_some(Part::Comment),
        "text" if place.text().starts_with("#!") => Some(Part::Unread),
        "string" | "encapsed_string" | "heredoc" | "nowdoc" | "shell_command_expression" | "text" => Some(Part::String),
        "namespace_use_clause" => {
            let is_class = !["use function", "use const"]
                .iter()
                .any(|start| place.parent().is_some_and(|outer| outer.text().starts_with(start)));
            is_class.then_some(Part::Import)
        }
        "require_expression" | "require_once_expression" | "include_expression" | "include_once_expression" => {
            Some(Part::Opaque)
        }
        "method_declaration" | "function_definition" => {
            let name = place.field("name")?;
            let is_tagged = place.earlier_siblings().next().is_some_and(|above| {
                above.kind() == "comment" && above.text().split_whitespace().any(|word| word == "@test")
            });
            let is_marked = is_tagged || words(place.field_text("attributes")).any(|word| word == "Test");
            let is_public = child(place, "visibility_modifier").is_none_or(|modifier| modifier.text() == "public")
                && child(place, "static_modifier").is_none();
            let is_in_suite = place.kind() == "method_declaration"
                && (place.path.ends_with("Test.php") || place.path.ends_with("TestCase.php"));
            let is_plain_class = place
                .ancestors()
                .any(|class| class.kind() == "class_declaration" && child(class, "base_clause").is_none());
            let is_test = is_in_suite && is_public && (name.text().starts_with("test") && !is_plain_class || is_marked);
            place.field("body").and(Some(Part::Function(name, is_test)))
        }
        "expression_statement" => {
            ["test(", "it(", "arch("].iter().any(|start| place.text().starts_with(start)).then_some(Part::Case)
        }
        _ => None,
    }
}

fn is_annotated_as_test(function: Place<'_>) -> bool {
    child(function, "modifiers").is_some_and(|modifiers| {
        let names = modifiers.children().into_iter().filter_map(|annotation| annotation.text().split('(').next());
        names
            .flat_map(words)
            .any(|word| word.ends_with("Test") && !matches!(word, "BeforeTest" | "AfterTest") || word == "TestFactory")
    })
}

pub fn kotlin(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "line_comment" | "block_comment" | "shebang" => Some(Part::Comment),
        "string_literal" | "multiline_string_literal" | "character_literal" => Some(Part::String),
        "import" => Some(Part::Import),
        // The grammar may take an annotated `private fun name() {}` for an infix call of `fun`.
        "infix_expression" if place.children().get(1).is_some_and(|operator| operator.text() == "fun") => {
            Some(Part::Opaque)
        }
        "function_declaration" => {
            child(place, "function_body").and(Some(Part::Function(place.field("name")?, is_annotated_as_test(place))))
        }
        "call_expression" => (is_kotest_case(place) && place.imports("io.kotest.core")).then_some(Part::Case),
        _ => None,
    }
}

/// `"title" { … }` and `test("title") { … }`, with or without `.config(…)` in front of the lambda.
fn is_kotest_case(call: Place<'_>) -> bool {
    let is_link = |link: &Place<'_>| match link.kind() {
        "call_expression" => link.node == call.node || child(*link, "annotated_lambda").is_none(),
        kind => kind == "navigation_expression" && link.text().ends_with(".config"),
    };
    let mut links = std::iter::successors(Some(call), |link| link.children().first().copied());
    child(call, "annotated_lambda").and_then(|_| links.find(|link| !is_link(link))).is_some_and(|head| {
        let is_titled = head.parent().and_then(|outer| child(outer, "value_arguments")).is_some();
        let name = head.text().trim_start_matches('x').to_lowercase();
        head.kind().ends_with("string_literal")
            || is_titled && matches!(&*name, "test" | "it" | "should" | "then" | "expect")
    })
}

pub fn swift(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "comment" | "multiline_comment" | "shebang_line" => Some(Part::Comment),
        "line_string_literal" | "multi_line_string_literal" | "raw_string_literal" | "regex_literal" => {
            Some(Part::String)
        }
        "diagnostic" | "directive" => Some(Part::Unread),
        "import_declaration" => Some(Part::Import),
        "function_declaration" | "init_declaration" | "deinit_declaration" => {
            let name = place.field("name").unwrap_or(place);
            let is_hidden = child(place, "modifiers")
                .is_some_and(|modifiers| modifiers.text().contains("private") || modifiers.text().contains("static"));
            let is_named_so = name.text().starts_with("test")
                && child(place, "parameter").is_none()
                && place.field("return_type").is_none();
            let is_in_suite =
                place.ancestors().find(|outer| outer.kind() == "class_declaration").is_some_and(|class| {
                    let base = child(class, "inheritance_specifier").map(Place::text);
                    let may_inherit = base.is_some() || class.field_text("declaration_kind") == "extension";
                    base == Some("XCTestCase") || may_inherit && place.path.contains("Tests/")
                });
            let is_test = is_annotated_as_test(place) || is_named_so && !is_hidden && is_in_suite;
            place.field("body").and(Some(Part::Function(name, is_test)))
        }
        _ => None,
    }
}
