//! Which of each grammar's nodes are comments, strings, imports, cases and functions.

use tree_sitter::Language;

use super::braced;
use super::script::script;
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
    Grammar { name: "C", extensions: &["c"], language: || tree_sitter_c::LANGUAGE.into(), part: braced::c },
    Grammar {
        name: "C++",
        extensions: &["cc", "cpp", "cxx", "h", "hpp"],
        language: || tree_sitter_cpp::LANGUAGE.into(),
        part: braced::c,
    },
    Grammar {
        name: "C#",
        extensions: &["cs"],
        language: || tree_sitter_c_sharp::LANGUAGE.into(),
        part: braced::csharp,
    },
    Grammar { name: "PHP", extensions: &["php"], language: || tree_sitter_php::LANGUAGE_PHP.into(), part: braced::php },
    Grammar {
        name: "Kotlin",
        extensions: &["kt"],
        language: || tree_sitter_kotlin_ng::LANGUAGE.into(),
        part: braced::kotlin,
    },
    Grammar {
        name: "Swift",
        extensions: &["swift"],
        language: || tree_sitter_swift::LANGUAGE.into(),
        part: braced::swift,
    },
    Grammar { name: "Shell", extensions: &["sh", "bash"], language: || tree_sitter_bash::LANGUAGE.into(), part: shell },
];

pub fn of_path(path: &str) -> Option<&'static Grammar> {
    let (_, extension) = path.rsplit_once('.')?;
    GRAMMARS.iter().find(|grammar| grammar.extensions.contains(&extension))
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
            let checks = place.text().contains("assert") || place.text().contains("pytest.raises(");
            let is_nested = place.ancestors().any(|outer| {
                outer.kind() == "function_definition"
                    || outer.kind() == "class_definition" && !is_test_class(outer) && !checks
            });
            let is_fixture = place
                .earlier_siblings()
                .any(|earlier| earlier.kind() == "decorator" && earlier.text().contains("fixture"));
            // A `TestCase`, and a mixin that one inherits from, hold tests whatever their file is called.
            let is_in_suite = place.ancestors().any(|class| {
                class.field_text("superclasses").contains("TestCase")
                    || checks && class.field_text("name").ends_with("TestMixin")
            });
            let is_collected =
                place.path.rsplit('/').next()?.starts_with("test") || place.path.ends_with("_test.py") || is_in_suite;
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
            let has_handle = place.field("receiver").is_some() || place.field_text("parameters") != "()";
            let is_test = has_handle && (name.starts_with("Test") && name != "TestMain" || name.starts_with("Fuzz"))
                || name.starts_with("Example") && body.contains("utput:");
            Some(Part::Function(place, is_test && place.path.ends_with("_test.go")))
        }
        "call_expression" => {
            let has_handle = || place.ancestors().any(|outer| outer.field_text("parameters").contains("testing."));
            let is_subtest =
                place.field_text("function") == "t.Run" && place.arguments().get(1)?.kind() == "func_literal";
            (is_subtest && (place.path.ends_with("_test.go") || has_handle())).then_some(Part::Case)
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
            let class = place.ancestors().find(|outer| outer.kind() == "class");
            let is_test = place.field_text("name").starts_with("test_")
                && class.is_none_or(|class| {
                    class.field("superclass").is_some() || class.field_text("name").contains("Test")
                })
                && (place.path.contains("test")
                    || class.is_some_and(|class| class.field_text("superclass").contains("Test")))
                && place.field("parameters").is_none();
            Some(Part::Function(place, is_test && place.kind() == "method"))
        }
        "call" if place.field("receiver").is_none() => match place.field_text("method") {
            method @ ("require" | "require_relative" | "autoload" | "load") => {
                let file = place.arguments().pop().filter(|file| method != "load" || file.text().contains(".rb"))?;
                let is_beside = file.text().contains("__dir__") || file.text().contains("__FILE__");
                (is_beside || file.kind() == "string" && !file.text().contains("#{")).then_some(Part::Import)
            }
            // Without a title, it is the check of a Homebrew formula.
            "test" if place.arguments().is_empty() => None,
            "it" | "its" | "xit" | "specify" | "scenario" | "test" => place.field("block").map(|_| Part::Case),
            _ => None,
        },
        _ => None,
    }
}

fn shell(place: Place<'_>) -> Option<Part<'_>> {
    match place.kind() {
        "comment" => Some(Part::Comment),
        "string" | "raw_string" | "ansi_c_string" => Some(Part::String),
        "heredoc_redirect" | "expansion" | "regex" | "extglob_pattern" => Some(Part::Unread),
        "command" => matches!(place.field_text("name"), "source" | "." | "load" | "Include").then_some(Part::Opaque),
        "function_definition" => Some(Part::Function(place, false)),
        _ => None,
    }
}

/// In the others, a case is told by what it asserts or by a framework's own syntax, and no grammar shows either.
pub fn shows_cases(language: &str) -> bool {
    !matches!(language, "C" | "C++" | "Shell")
}
