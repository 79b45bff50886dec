//! The functions that branch more than their language's limit.

use std::cmp::Reverse;

use crate::evidence::File;
use crate::language::Function;
use crate::review::readiness::Observation;
use crate::wording::quote;

/// By the name of the language.
pub const LIMITS: &[(&str, u32)] = &[
    ("JavaScript and TypeScript", 10),
    ("Python", 10),
    ("Ruby", 10),
    ("PHP", 10),
    ("Java", 12),
    ("Kotlin", 12),
    ("C#", 12),
    ("Swift", 12),
    ("Go", 15),
    ("Rust", 15),
    ("C and C++", 15),
    ("Shell", 15),
];

/// Those over so many `times` their limit, the worst first.
pub fn over_limit<'a>(functions: impl Iterator<Item = (&'a File, &'a Function)>, times: u32) -> Vec<Observation> {
    let limited = functions.filter_map(|(file, function)| Some((file, function, limit_of(file.language?.name)?)));
    let mut over: Vec<_> = limited.filter(|(_, function, limit)| function.complexity > limit * times).collect();
    over.sort_by_key(|(_, function, _)| Reverse(function.complexity));
    let observe = |(file, function, limit): (&File, &Function, u32)| {
        let name = if function.name.is_empty() { "This function".to_owned() } else { quote(&function.name) };
        let message = format!("{name} has a complexity of {}, and the limit is {limit}.", function.complexity);
        Observation::at(&file.path, function.line, message)
    };
    over.into_iter().map(observe).collect()
}

fn limit_of(language: &str) -> Option<u32> {
    LIMITS.iter().find(|(name, _)| *name == language).map(|(_, limit)| *limit)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_language_has_a_limit() {
        for language in crate::language::LANGUAGES {
            assert!(super::limit_of(language.name).is_some(), "{}", language.name);
        }
    }
}
