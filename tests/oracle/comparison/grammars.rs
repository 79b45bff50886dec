//! Which of each grammar's nodes are comments, strings, imports, cases and functions.

use tree_sitter::Language;

use super::later;
use super::walk::{Part, Place};

pub struct Grammar {
    pub name: &'static str,
    extensions: &'static [&'static str],
    pub language: fn() -> Language,
    pub part: fn(Place<'_>) -> Option<Part<'_>>,
}

static GRAMMARS: &[Grammar] = &[
    Grammar {
        name: "JavaScript",
        extensions: &["js", "jsx", "mjs", "cjs"],
        language: || tree_sitter_javascript::LANGUAGE.into(),
        part: script,
    },
    Grammar {
        name: "TypeScript",
        extensions: &["ts", "mts", "cts"],
        language: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
        part: script,
    },
    Grammar {
        name: "TSX",
        extensions: &["tsx"],
        language: || tree_sitter_typescript::LANGUAGE_TSX.into(),
        part: script,
    },
    Grammar { name: "Python", extensions: &["py"], language: || tree_sitter_python::LANGUAGE.into(), part: python },
    Grammar { name: "Rust", extensions: &["rs"], language: || tree_sitter_rust::LANGUAGE.into(), part: rust },
    Grammar { name: "Go", extensions: &["go"], language: || tree_sitter_go::LANGUAGE.into(), part: go },
    Grammar { name: "Java", extensions: &["java"], language: || tree_sitter_java::LANGUAGE.into(), part: java },
    Grammar { name: "Ruby", extensions: &["rb"], language: || tree_sitter_ruby::LANGUAGE.into(), part: ruby },
    Grammar { name: "C", extensions: &["c"], language: || tree_sitter_c::LANGUAGE.into(), part: later::c },
    Grammar {
        name: "C++",
        extensions: &["cc", "cpp", "cxx", "h", "hpp"],
        language: || tree_sitter_cpp::LANGUAGE.into(),
        part: later::c,
    },
    Grammar { name: "C#", extensions: &["cs"], language: || tree_sitter_c_sharp::LANGUAGE.into(), part: later::csharp },
    Grammar { name: "PHP", extensions: &["php"], language: || tree_sitter_php::LANGUAGE_PHP.into(), part: later::php },
    Grammar {
        name: "Kotlin",
        extensions: &["kt"],
        language: || tree_sitter_kotlin_ng::LANGUAGE.into(),
        part: later::kotlin,
    },
    Grammar {
        name: "Swift",
        extensions: &["swift"],
        language: || tree_sitter_swift::LANGUAGE.into(),
        part: later::swift,
    },
    Grammar {
        name: "Shell",
        extensions: &["sh", "bash"],
        language: || tree_sitter_bash::LANGUAGE.into(),
        part: later::shell,
    },
];

pub fn of_path(path: &str) -> Option<&'static Grammar> {
    let (_, extension) = path.rsplit_once('.')?;
    GRAMMARS.iter().find(|grammar| grammar.extensions.contains(&extension))
}

fn script(place: Place<'_>) -> Option<Part<'_>> {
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
            if imports && arguments.first().is_some_and(is_plain) {
                return Some(Part::Import);
            }
            is_script_case(place).then_some(Part::Case)
        }
        _ => None,
    }
}

fn is_script_case(call: Place<'_>) -> bool {
    let callee = call.field_text("function");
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
                | "todo"
                | "fixme"
        )
    };
    let is_table = [".each", ".for", ".skipIf", ".runIf"].iter().any(|ending| callee.ends_with(ending));
    let is_titled = call.arguments().first().is_some_and(|title| title.kind().contains("string"));
    let has_body = call.arguments().iter().skip(1).any(|body| body.kind().contains("function"));
    matches!(words.next(), Some("it" | "test" | "xit"))
        && words.all(is_modifier)
        && !is_table
        && (has_body || is_titled)
}

fn python(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "comment" => Some(Part::Comment),
        "string" if place.parent()?.kind() == "expression_statement" && !place.text().starts_with('f') => {
            Some(Part::Comment)
        }
        "string" => Some(Part::String),
        "import_statement" | "import_from_statement" | "future_import_statement" => Some(Part::Import),
        "call" => {
            let imports = matches!(
                place.field_text("function").rsplit('.').next()?,
                "import_module" | "__import__" | "importorskip"
            );
            (imports && place.arguments().first()?.text().starts_with(['"', '\''])).then_some(Part::Import)
        }
        "function_definition" => {
            let is_test_class = |class: Place<'_>| {
                class.field_text("name").starts_with("Test") || class.field_text("superclasses").contains("Test")
            };
            let is_nested = std::iter::successors(place.parent(), |outer| outer.parent()).any(|outer| {
                outer.kind() == "function_definition"
                    || outer.kind() == "class_definition" && !is_test_class(outer) && !place.text().contains("assert")
            });
            let is_fixture = place
                .earlier_siblings()
                .any(|earlier| earlier.kind() == "decorator" && earlier.text().contains("fixture"));
            let is_collected = place.path.rsplit('/').next()?.starts_with("test") || place.path.ends_with("_test.py");
            Some(Part::Function(
                place,
                is_collected && place.field_text("name").starts_with("test") && !is_nested && !is_fixture,
            ))
        }
        _ => None,
    }
}

fn rust(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "line_comment" | "block_comment" | "shebang" => Some(Part::Comment),
        "string_literal" | "raw_string_literal" | "char_literal" => Some(Part::String),
        "use_declaration" | "extern_crate_declaration" => Some(Part::Import),
        "mod_item" => place.field("body").is_none().then_some(Part::Import),
        "macro_definition" | "macro_invocation" => Some(Part::Opaque),
        "function_item" => {
            let above =
                place.earlier_siblings().take_while(|item| item.kind() == "attribute_item" || item.node.is_extra());
            let mut attributes = above.filter(|item| !item.node.is_extra());
            let is_test =
                attributes.any(|item| item.text().split(['(', ']']).next().is_some_and(|path| path.ends_with("test")));
            Some(Part::Function(place, is_test))
        }
        _ => None,
    }
}

fn go(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "comment" => Some(Part::Comment),
        "interpreted_string_literal" | "raw_string_literal" | "rune_literal" => Some(Part::String),
        "import_spec" => Some(Part::Import),
        "func_literal" => Some(Part::Function(place, false)),
        "function_declaration" | "method_declaration" => {
            let (name, body) = (place.field_text("name"), place.field("body")?.text());
            let is_test = name.starts_with("Test") && name != "TestMain"
                || name.starts_with("Fuzz")
                || name.starts_with("Example") && body.contains("utput:");
            Some(Part::Function(place, is_test && place.path.ends_with("_test.go")))
        }
        "call_expression" => {
            let is_subtest =
                place.field_text("function") == "t.Run" && place.arguments().get(1)?.kind() == "func_literal";
            is_subtest.then_some(Part::Case)
        }
        _ => None,
    }
}

fn java(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "line_comment" | "block_comment" => Some(Part::Comment),
        "string_literal" | "character_literal" => Some(Part::String),
        "import_declaration" => Some(Part::Import),
        "method_declaration" | "constructor_declaration" => {
            let modifiers = place.children().into_iter().filter(|child| child.kind() == "modifiers");
            let is_test = modifiers.flat_map(Place::children).any(|annotation| {
                let name = annotation.field_text("name");
                name.ends_with("Test") || name == "TestFactory"
            });
            place.field("body").and(Some(Part::Function(place.field("name")?, is_test)))
        }
        _ => None,
    }
}

fn ruby(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "comment" => Some(Part::Comment),
        "string" | "regex" | "subshell" | "string_array" | "symbol_array" | "delimited_symbol"
        | "heredoc_beginning" | "heredoc_body" => Some(Part::String),
        "method" | "singleton_method" => {
            let is_test = place.field_text("name").starts_with("test_")
                && place.path.contains("test")
                && place.field("parameters").is_none();
            Some(Part::Function(place, is_test && place.kind() == "method"))
        }
        "call" if place.field("receiver").is_none() => match place.field_text("method") {
            "require" | "require_relative" | "autoload" => {
                let file = place.arguments().pop()?;
                let is_beside = file.text().contains("__dir__") || file.text().contains("__FILE__");
                (is_beside || file.kind() == "string" && !file.text().contains("#{")).then_some(Part::Import)
            }
            "it" | "xit" | "specify" | "scenario" | "test" => place.field("block").map(|_| Part::Case),
            _ => None,
        },
        _ => None,
    }
}
