//! Git URLs, cloned with the user's own `git` so that its credentials and any forge work.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use assessor_core::Error;
use tempfile::TempDir;

const SCHEMES: &[&str] = &["https", "http", "ssh", "git", "git+ssh", "file"];
/// Set inside a git hook, where they would turn the clone on the user's own repository.
const REPOSITORY_VARIABLES: &[&str] =
    &["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"];

/// It is removed when this is dropped.
pub struct BareClone {
    pub path: PathBuf,
    _folder: TempDir,
}

/// `scheme://…` or `user@host:path`, unless a file has that name.
pub fn url_of(subject: &Path) -> Option<&str> {
    let text = subject.to_str()?;
    let is_url = match text.split_once("://") {
        Some((scheme, _)) => SCHEMES.contains(&scheme.to_ascii_lowercase().as_str()),
        None => text.split_once(':').is_some_and(|(login, _)| login.contains('@') && !login.contains(['/', '\\'])),
    };
    (is_url && !subject.exists()).then_some(text)
}

/// The URL without any user name or password.
pub fn shown(url: &str) -> String {
    credentials(url).map_or_else(|| url.to_owned(), |credentials| url.replacen(credentials, "", 1))
}

fn credentials(url: &str) -> Option<&str> {
    let authority = url.split_once("://")?.1.split('/').next()?;
    Some(&authority[..=authority.rfind('@')?])
}

/// With no work tree, no filter or hook has anything to run on.
pub fn clone(url: &str) -> Result<BareClone, Error> {
    let failed = |cause: &str| {
        let cause = credentials(url).map_or_else(|| cause.to_owned(), |credentials| cause.replace(credentials, ""));
        Error::new(format!("{}: it cannot be cloned: {cause}", shown(url)))
    };
    let folder = tempfile::Builder::new().prefix("assessor-").tempdir().map_err(|error| failed(&error.to_string()))?;
    let path = folder.path().join(format!("{}.git", name_of(url)));
    let mut git = Command::new("git");
    git.args(["clone", "--bare", "--quiet", "--template=", "--", url]).arg(&path).stdin(Stdio::null());
    for variable in REPOSITORY_VARIABLES {
        git.env_remove(variable);
    }
    let output = git.output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => failed("a URL needs `git`, which is not on the PATH"),
        _ => failed(&error.to_string()),
    })?;
    if !output.status.success() {
        return Err(failed(&String::from_utf8_lossy(&output.stderr).split_whitespace().collect::<Vec<_>>().join(" ")));
    }
    Ok(BareClone { path, _folder: folder })
}

fn name_of(url: &str) -> String {
    let last = shown(url)
        .rsplit(['/', ':'])
        .map(|part| part.trim_end_matches(".git").to_owned())
        .find(|part| !part.is_empty());
    last.unwrap_or_default().replace(|letter: char| !(letter.is_alphanumeric() || "-_.".contains(letter)), "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_urls_are_cloned() {
        for url in ["https://forge.test/a/b", "git@forge.test:a/b.git", "file:///srv/b"] {
            assert_eq!(url_of(Path::new(url)), Some(url));
        }
        for path in ["a/b", "C:\\code", "ext::sh -c x", "./me@home:b", "ftp://forge.test/a"] {
            assert_eq!(url_of(Path::new(path)), None, "{path}");
        }
    }

    #[test]
    fn credentials_are_never_shown() {
        assert_eq!(shown("https://me:p@ss@forge.test/a/b@v1"), "https://forge.test/a/b@v1");
        assert_eq!(name_of("https://me:secret@forge.test/a/b.git/"), "b");
    }
}
