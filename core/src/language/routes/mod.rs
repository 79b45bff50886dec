//! The requests that a file serves, and what stands in front of them. `evidence::routes` joins these across files.

mod application;
mod chains;
mod definitions;
mod facts;
mod folders;
mod forms;
mod laravel;
mod marks;
mod messages;
mod python;
mod ruby;
mod rust;
mod signs;
mod words;

pub use facts::*;
pub use words::{Phrases, Words};

use super::syntax::Tree;
use super::{Code, Language};
use crate::collections::Order;

/// Notes the endpoints and layers of one family of frameworks.
type Recogniser = fn(&Source<'_>, &mut Wiring);

/// By a language's usual extension.
const RECOGNISERS: &[(&str, &[Recogniser])] = &[
    ("js", &[chains::note_script, marks::note, folders::note, messages::note_script, application::note]),
    ("py", &[marks::note, python::note, messages::note_services, application::note]),
    ("go", &[chains::note_go, messages::note_services, application::note]),
    ("rs", &[marks::note, rust::note, messages::note_services, application::note]),
    ("java", &[marks::note, messages::note_services, application::note]),
    ("kt", &[marks::note, application::note]),
    ("cs", &[chains::note_csharp, marks::note, messages::note_services, application::note]),
    ("php", &[laravel::note, marks::note]),
    ("rb", &[ruby::note]),
];

struct Source<'a> {
    path: &'a str,
    extension: &'static str,
    tree: &'a Tree<'a>,
    code: &'a Code,
}

impl Source<'_> {
    fn imports_any(&self, parts: &[&str]) -> bool {
        self.code.imports.iter().any(|import| parts.iter().any(|part| import.module.contains(part)))
    }

    fn everything(&self) -> Region {
        self.tree.all().range()
    }
}

/// `None` for a language in which no framework is known.
pub fn read(language: &Language, path: &str, text: &str, code: &Code) -> Option<Wiring> {
    let &(extension, recognisers) = RECOGNISERS.iter().find(|(usual, _)| language.extensions.first() == Some(usual))?;
    let tree = super::outline::lex(language, path, text);
    let source = Source { path, extension, tree: &tree, code };
    let mut wiring = Wiring::default();
    signs::note(&source, &mut wiring);
    definitions::note(&source, &mut wiring);
    recognisers.iter().for_each(|recognise| recognise(&source, &mut wiring));
    wiring.endpoints.order_by_key(|endpoint| endpoint.at);
    wiring.layers.order_by_key(|layer| layer.at);
    Some(wiring)
}
