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
const SCHEMAS_WITH_OUTPUTS: &[&str] = &["prisma"];
const MOST_CLIENTS: usize = 32;

pub const TERMS: &[Term] = &[
    Term::List("calls by which code writes a module that it names", WRITING_CALLS),
    Term::List("commands by which a script does", WRITING_COMMANDS),
    Term::List("extensions of schemas that name the folder of their generated client", SCHEMAS_WITH_OUTPUTS),
];

/// Their names, less any extension. A name that some committed code bears is that file's, and is left out.
pub fn modules(files: &Files) -> Set<&str> {
    let code = files.iter().filter(|file| roles::is_code(&file.path));
    let committed: Set<&str> = code.map(|file| path::stem(&file.path)).collect();
    let mut written = Set::default();
    for file in files.iter().filter(|file| writes(file)) {
        let imported: Set<&str> = file.imports().map(|import| &*import.module).collect();
        let names = file.mentions().filter(|name| roles::is_code(name) && !imported.contains(name)).map(path::stem);
        written.extend(names.filter(|name| !committed.contains(name)));
    }
    written
}

/// The folders that schemas have their clients written to, as an import would hold them: `/generated/db/`.
pub fn clients(files: &Files) -> Vec<String> {
    let schemas = files.iter().filter(|file| SCHEMAS_WITH_OUTPUTS.contains(&path::extension(&file.path)));
    let outputs = schemas.flat_map(File::words).filter(|word| word.starts_with("./") || word.starts_with("../"));
    let ends = outputs.map(|output| {
        let names = path::parts(output.trim_end_matches('/')).rev().take(2);
        let names = names.take_while(|name| !matches!(*name, "." | ".." | "src" | "node_modules"));
        names.fold(String::from("/"), |end, name| format!("/{name}{end}"))
    });
    ends.filter(|end| end != "/").take(MOST_CLIENTS).collect()
}

fn writes(file: &File) -> bool {
    file.code.as_ref().is_some_and(|code| WRITING_CALLS.iter().any(|call| code.calls.contains(&Name::of(call))))
        || file.words().any(|word| WRITING_COMMANDS.contains(&word))
}
