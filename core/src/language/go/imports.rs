//! A Go file's package and imports.

use crate::language::ImportKind;
use crate::language::notes::Notes;

pub fn note(notes: &mut Notes<'_>) {
    for word in notes.tree.all().siblings() {
        match word.text() {
            "package" => {
                notes.code.package = Some(word.next().text().into());
                notes.unlist(word.rest_of_statement());
            }
            "import" => {
                let statement = word.rest_of_statement();
                for (node, module) in statement.nodes().filter_map(|node| Some((node, node.string()?))) {
                    notes.import(node, ImportKind::Module, module);
                }
                notes.unlist(statement);
            }
            "func" if word.next().is("main") => notes.code.is_program = notes.code.package.as_deref() == Some("main"),
            _ => {}
        }
    }
}
