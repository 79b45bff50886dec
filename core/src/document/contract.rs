//! Machine-readable API contracts.

use crate::path;

/// An extension, and words of which a contract in it holds at least one.
pub const FORMATS: &[(&str, &[&str])] = &[
    ("proto", &["service ", "message "]),
    ("graphql", &["type "]),
    ("graphqls", &["type "]),
    ("gql", &["type "]),
    ("thrift", &["service "]),
    ("smithy", &["service ", "operation "]),
    ("tsp", &["op ", "interface "]),
    ("raml", &["/"]),
];
pub const DESCRIPTION_KEYS: &[&str] = &["openapi", "swagger", "asyncapi", "openrpc"];
const OPERATION_KEYS: &[&str] = &["paths", "channels", "methods", "webhooks"];

pub fn is_contract(path: &str, text: &str) -> bool {
    match path::extension(path) {
        "json" => describes_operations(text, crate::data::json),
        "yaml" | "yml" => describes_operations(text, crate::data::yaml),
        extension => FORMATS.iter().find(|(listed, _)| *listed == extension).is_some_and(|(_, openers)| {
            text.lines().any(|line| openers.iter().any(|opener| line.trim_start().starts_with(opener)))
        }),
    }
}

fn describes_operations(text: &str, parse: fn(&str) -> Result<crate::data::Node, crate::data::Malformed>) -> bool {
    let is_mentioned = |key: &str| memchr::memmem::find(text.as_bytes(), key.as_bytes()).is_some();
    DESCRIPTION_KEYS.iter().any(|key| is_mentioned(key))
        && parse(text).is_ok_and(|root| {
            DESCRIPTION_KEYS.iter().any(|key| root[*key].text().is_some())
                && OPERATION_KEYS.iter().any(|key| {
                    root[*key].entries().next().is_some()
                        || matches!(&root[*key].value, crate::data::Value::List(items) if !items.is_empty())
                })
        })
}
