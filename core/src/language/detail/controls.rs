//! The flags, commands and routes that code defines. Libraries for them look alike in every language.

use super::{Declares, Detail};
use crate::language::syntax::{Group, Kind, Node};
use crate::spelling::{is_one_of, name_parts};

/// Calls whose strings, hyphens and all, define flags or look for them.
const FLAG_CALLS: &[&str] = &[
    "add_argument",
    "add_option",
    "addOption",
    "option",
    "requiredOption",
    "Option",
    "Parameter",
    "on",
    "includes",
    "indexOf",
    "include?",
    "equals",
    "startsWith",
    "startswith",
];
/// Calls whose first string is a flag's name, without hyphens.
const BARE_FLAG_CALLS: &[&str] = &["long", "option", "method_option", "class_option"];
const FLAG_SETS: &[&str] = &["flag", "pflag", "flags", "fs", "Flags", "PersistentFlags"];
const FLAG_TYPES: &[&str] = &["String", "Bool", "Int", "Uint", "Float", "Duration", "Count", "Var", "Func"];
const COMMAND_CALLS: &[&str] = &["add_parser", "command", "with_name"];
const ROUTE_CALLS: &[&str] = &[
    "get",
    "post",
    "put",
    "patch",
    "delete",
    "route",
    "handle",
    "handlefunc",
    "getmapping",
    "postmapping",
    "putmapping",
    "patchmapping",
    "deletemapping",
];

pub fn declare(node: Node<'_>, detail: &mut Detail) {
    let Some(text) = node.string().filter(|text| text.len() < 200) else { return };
    let callee = callee(node);
    let is_first_string =
        !node.backwards().take_while(|earlier| *earlier != callee).take(6).any(|it| it.kind() == Kind::Text);
    let first_word = text.split(' ').next().unwrap_or_default();
    if text.starts_with('-') && (callee.is_any(FLAG_CALLS) || is_in_annotation(node) || is_compared(node)) {
        let words =
            text.split([' ', ',', '=', '/', '|', '[']).filter(|word| word.strip_prefix("--").is_some_and(is_plain));
        words.for_each(|flag| _ = detail.add_spelled(Declares::Flag, flag, node));
    } else if is_first_string && is_plain(text) && (callee.is_any(BARE_FLAG_CALLS) || is_typed_flag(callee)) {
        detail.add_spelled(Declares::Flag, &format!("--{text}"), node);
    } else if is_plain(first_word) && (is_first_string && is_command_call(callee) || is_usage_field(node)) {
        detail.add_spelled(Declares::Command, first_word, node);
    } else if is_first_string && text.starts_with('/') && text.len() > 1 && is_route(callee, node) {
        detail.add_spelled(Declares::Route, text, node);
    }
}

/// `dry_run` and `DryRun` are both typed as `dry-run`.
pub fn hyphenated(name: &str) -> String {
    name_parts(name).map(str::to_ascii_lowercase).collect::<Vec<_>>().join("-")
}

fn is_plain(name: &str) -> bool {
    name.len() > 1
        && name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_:".contains(&byte))
}

/// The word that a string is an argument of, in brackets or not.
fn callee(string: Node<'_>) -> Node<'_> {
    if string.previous().is_word() || !string.parent().opens(Group::Round) {
        string.previous()
    } else {
        string.parent().previous()
    }
}

/// `@Option(names = {"-v", "--verbose"})`.
fn is_in_annotation(string: Node<'_>) -> bool {
    string.parent().previous().is("=") && string.parent().parent().previous().is_any(FLAG_CALLS)
}

fn is_compared(string: Node<'_>) -> bool {
    let (previous, next) = (string.previous(), string.next());
    let is_case = string.statement_start().is_any(&["case", "when"]);
    is_case
        || previous.is_any(&["==", "==="])
        || next.is_any(&["=>", "in", "==", "===", "|"])
        || next.next().is("equals")
}

/// `flag.String("name", …)` and `command.Flags().BoolVarP(&value, "name", …)`.
fn is_typed_flag(callee: Node<'_>) -> bool {
    let holder = callee.previous().before();
    let set = if holder.is("(") { holder.previous() } else { holder };
    callee.is_member() && set.is_any(FLAG_SETS) && FLAG_TYPES.iter().any(|kind| callee.text().starts_with(kind))
}

fn is_command_call(callee: Node<'_>) -> bool {
    let is_subcommand = callee.is("new") && callee.parent().previous().is("subcommand");
    callee.is_any(COMMAND_CALLS) && (callee.is_member() || callee.previous().is("::")) || is_subcommand
}

/// `Use: "serve [flags]"`.
fn is_usage_field(string: Node<'_>) -> bool {
    string.previous().is(":") && string.previous().previous().is("Use") && string.parent().previous().is("Command")
}

/// A handler follows, or stands below. A client's request has neither.
fn is_route(callee: Node<'_>, string: Node<'_>) -> bool {
    let start = callee.statement_start();
    let is_on_router = start.is_any(&["app", "router", "server", "mux", "r", "http", "fastify", "Router"]);
    is_one_of(callee.text(), ROUTE_CALLS)
        && (start.is("@") || string.next().is("do") || string.next().is(",") && (is_on_router || callee.is("route")))
}
