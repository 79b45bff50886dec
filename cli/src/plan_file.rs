//! A plan on disk, and the repository that it is read beside.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use assessor_core::ingest::spell;
use assessor_core::{Error, PlanInput, PlanReview, Reviewed, review_plan};

use crate::{console, disk};

/// Outside git, a folder that holds one of these is a project's root.
const ROOT_MARKS: &[&str] =
    &[".harness", "package.json", "Cargo.toml", "pyproject.toml", "go.mod", "Gemfile", "pom.xml", "README.md", "src"];

/// Reviews `file`, or standard input for `-`, beside `repository` or else the one that holds it.
pub fn review(file: &Path, repository: Option<&Path>) -> Result<Reviewed<PlanReview>, Error> {
    let bytes = if file == Path::new("-") { read(io::stdin()) } else { File::open(file).and_then(read) };
    let bytes = bytes.map_err(|error| Error::new(format!("{}: it cannot be read: {error}", file.display())))?;
    let real = file.canonicalize().ok().filter(|real| real.is_file());
    let root = repository.map(Path::to_owned).or_else(|| root_above(real.as_deref()?));
    let name = real.zip(root.as_deref()).and_then(|(real, root)| name_within(&real, root));
    let plan = PlanInput { name: &name.unwrap_or_else(|| file.display().to_string()), bytes: &bytes };
    let Some(root) = root else { return review_plan(&plan, None) };
    // A repository that nobody named may have no files yet, and the plan is still worth reviewing.
    disk::review_plan(&root, &plan).or_else(|error| {
        let alone = if repository.is_none() { review_plan(&plan, None)? } else { return Err(error) };
        console::note(&format!("{} is left out: {error}", root.display()));
        Ok(alone)
    })
}

/// One byte more than a plan may have, so that the review can refuse it.
fn read(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(PlanInput::MOST_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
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
