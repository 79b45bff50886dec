//! The task that a change serves, and the paths that it speaks of.

use sha2::{Digest, Sha256};

use crate::evidence::Files;
use crate::evidence::files::Reading;
use crate::path;
use crate::patterns::fits;
use crate::review::plan::reading::{Mention, Plan};

/// A task or a plan, in Markdown or plain prose.
pub struct Task {
    /// Its file's name.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct ParsedTask {
    /// Its path where the repository holds it, and else its name.
    pub path: String,
    pub plan: Plan,
    pub stated: Vec<Pattern>,
    pub ruled_out: Vec<Pattern>,
}

pub struct Pattern {
    pub mention: Mention,
    /// The repository has nothing at this path, so the task may have left out the folders above it.
    is_partial: bool,
}

impl ParsedTask {
    pub fn read(task: &Task, files: &Files) -> Self {
        let plan = Plan::read(&task.bytes);
        let reading = Reading::Read(Sha256::digest(plan.text.as_bytes()).into());
        let own = files.iter().find(|file| file.reading == reading && path::name(&file.path) == task.name);
        let patterns = |mentions: Vec<Mention>| mentions.into_iter().map(|it| Pattern::new(it, files)).collect();
        Self {
            path: own.map_or(&task.name, |file| &file.path).clone(),
            stated: patterns(plan.stated_paths()),
            ruled_out: patterns(plan.ruled_out_paths()),
            plan,
        }
    }
}

impl Pattern {
    fn new(mention: Mention, files: &Files) -> Self {
        Self { is_partial: !files.exists(mention.path.trim_end_matches('/')), mention }
    }

    pub fn covers(&self, file: &str) -> bool {
        let named = self.mention.path.trim_end_matches('/');
        if named.contains('*') {
            fits_glob(file, named)
        } else if self.is_partial {
            format!("/{file}/").contains(&format!("/{named}/"))
        } else {
            file == named || path::below(file, named).is_some()
        }
    }
}

/// A star stands for anything, and `**/` for no folder too. Brackets are part of a name, as in `app/[id]/*`.
fn fits_glob(file: &str, glob: &str) -> bool {
    let (file, root) = (format!("/{file}"), if glob.starts_with("**/") { "" } else { "/" });
    let glob = format!("{root}{glob}");
    fits(&file, &glob) || fits(&file, &glob.replace("/**/", "/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_has_only_stars() {
        for glob in ["app/*", "app/**", "app/**/*.py", "**/app/**/a.py", "app/[id]/*.py", "app/[id]/**/a.py"] {
            assert!(fits_glob("app/[id]/a.py", glob), "{glob}");
        }
        for glob in ["*.ts", "**/pp/*", "[id]/*", &"a*".repeat(300_000)] {
            assert!(!fits_glob("app/[id]/a.py", glob));
        }
    }
}
