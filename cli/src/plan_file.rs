//! A plan on disk, and the repository that it is read beside.

use std::path::{Path, PathBuf};

use assessor_core::ingest::spell;
use assessor_core::{Error, PlanInput, PlanReview, Reviewed, review_plan};

use crate::{console, disk};

/// Outside git, a folder that holds one of these is a project's root.
const ROOT_MARKS: &[&str] =
    &[".harness", "package.json", "Cargo.toml", "pyproject.toml", "go.mod", "Gemfile", "pom.xml", "README.md", "src"];

/// Reviews `file`, or standard input for `-`, beside `repository` or else the one that holds it.
pub fn review(file: &Path, repository: Option<&Path>) -> Result<Reviewed<PlanReview>, Error> {
    let bytes = disk::read(file, PlanInput::MOST_BYTES)?;
    let real = file.canonicalize().ok().filter(|real| real.is_file());
    let root = repository.map(Path::to_owned).or_else(|| root_above(real.as_deref()?));
    let name = real.zip(root.as_deref()).and_then(|(real, root)| name_within(&real, root));
    let plan = PlanInput { name: &name.unwrap_or_else(|| file.display().to_string()), bytes: &bytes };
    let Some(root) = root else { return review_plan(&plan, None) };
    let input = disk::input(&root).map_err(|error| disk::blame(&root, error));
    // A repository that nobody named may have no files yet, and the plan is still worth reviewing.
    input.and_then(|input| input.review_plan(&plan)).or_else(|error| {
        let alone = if repository.is_none() { review_plan(&plan, None)? } else { return Err(error) };
        console::note(&format!("{} is left out: {error}", root.display()));
        Ok(alone)
    })
}

/// The work tree that holds `file`, or else the nearest project. The home and temporary folders are none.
fn root_above(file: &Path) -> Option<PathBuf> {
    let shared = [std::env::home_dir(), Some(std::env::temp_dir())].map(|folder| folder?.canonicalize().ok());
    let is_private =
        |folder: &&Path| folder.parent().is_some() && !shared.iter().flatten().any(|shared| shared == folder);
    let folders = || file.ancestors().skip(1).take_while(is_private);
    let work_tree = folders().find(|folder| folder.join(".git").exists());
    let project = || folders().find(|folder| ROOT_MARKS.iter().any(|mark| folder.join(mark).exists()));
    work_tree.or_else(project).map(Path::to_owned)
}

fn name_within(file: &Path, root: &Path) -> Option<String> {
    let relative = file.strip_prefix(root.canonicalize().ok()?).ok()?;
    Some(relative.iter().map(|part| spell(part.as_encoded_bytes())).collect::<Vec<_>>().join("/"))
}
