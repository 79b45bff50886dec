//! The modules that are not committed, because the repository's own code or scripts write them.

use super::{File, Files, roles};
use crate::collections::Set;
use crate::language::Name;
use crate::path;
use crate::rubric::Term;

const WRITING_CALLS: &[&str] = &[
    "write",
    "write_text",
    "writeFile",
    "writeFileSync",
    "outputFile",
    "copy",
    "copyFile",
    "copyFileSync",
    "addPassthroughCopy",
];
const WRITING_COMMANDS: &[&str] = &["cp", "mv", "ln", "curl", "wget", "tee"];

pub const TERMS: &[Term] = &[
    Term::List("calls by which code writes a module that it names", WRITING_CALLS),
    Term::List("commands by which a script does", WRITING_COMMANDS),
];

/// Their names, less any extension. A name that some committed code bears is that file's, and is left out.
pub fn modules(files: &Files) -> Set<&str> {
    let code = files.iter().filter(|file| roles::is_code(&file.path));
    let committed: Set<&str> = code.map(|file| path::stem(&file.path)).collect();
    let mut written = Set::default();
    for file in files.iter().filter(|file| writes(file)) {
        let code = || file.code.iter();
        let imported: Set<&str> = code().flat_map(|code| &code.imports).map(|import| &*import.module).collect();
        let names = code().flat_map(|code| &code.strings).map(|string| &**string).chain(file.words());
        let names = names.filter(|name| roles::is_code(name) && !imported.contains(name)).map(path::stem);
        written.extend(names.filter(|name| !committed.contains(name)));
    }
    written
}

fn writes(file: &File) -> bool {
    file.code.as_ref().is_some_and(|code| WRITING_CALLS.iter().any(|call| code.calls.contains(&Name::of(call))))
        || file.words().any(|word| WRITING_COMMANDS.contains(&word))
}
