//! Projects in which `dotnet test` is certain to find nothing.

use super::project::{FRAMEWORK_PARTS, MAY_TEST};
use crate::evidence::{File, Files, Role};
use crate::path;
use crate::rubric::Term;

pub const TERMS: &[Term] = &[Term::List("parts of the name of what may be a .NET test framework", FRAMEWORK_PARTS)];

/// Whether `target` is one project, or its folder, with no test framework and no case.
pub fn is_untested(target: &str, files: &Files) -> bool {
    let is_buildable = |file: &&File| {
        let extension = path::extension(&file.path);
        extension.ends_with("proj") || extension.starts_with("sln")
    };
    let mut named = files.at(target).into_iter().chain(files.children(target)).filter(is_buildable);
    let (Some(project), None) = (named.next(), named.next()) else { return false };
    let Some(manifest) = project.manifest() else { return false };
    let shared = path::ancestors(&project.path)
        .flat_map(|folder| ["Directory.Build.props", "Directory.Build.targets"].map(|name| path::join(folder, name)))
        .filter_map(|settings| files.at(&settings?));
    // A class may inherit its cases, and their framework, from another project.
    let may_hold_cases = |file: &File| {
        file.code.as_ref().is_some_and(|code| !code.cases.is_empty())
            || file.role == Role::Test && !manifest.wires.is_empty()
    };
    project.path.ends_with(".csproj")
        && !shared.chain([project]).flat_map(File::words).any(|word| word == MAY_TEST)
        && !files.below(path::parent(&project.path)).iter().any(may_hold_cases)
}
