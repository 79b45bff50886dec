//! A temporary folder to build inputs in, and to run the command on.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use assessor_core::{Entry, History, HistoryMode, Options, Report, Snapshot, assess};

/// Paths with their text. A text that starts with `-> ` stands for a symbolic link.
pub type Files<'a> = [(&'a str, &'a str)];

pub const TILL: &Files<'_> = &[
    (".gitignore", "venv/\n"),
    ("README.md", "# Till\n\nSee the [menu](docs/caf\u{e9}.md).\n"),
    ("docs/caf\u{e9}.md", "Soup, and a [dead link](gone.md).\n"),
    ("till/sums.py", "def total(items):\n    return sum(items)\n"),
];

pub struct Scene(tempfile::TempDir);

pub struct Assessed {
    pub report: Report,
    pub stderr: String,
}

impl Scene {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the work tree `repo`, which holds [`TILL`] in two commits.
    pub fn with_repository() -> Self {
        let scene = Self::empty();
        scene.git("init -b main repo");
        scene.commit(TILL);
        scene.git("-C repo commit --allow-empty -m Open");
        scene
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, folder: &str, files: &Files<'_>) {
        for (name, text) in files {
            let path = self.path(folder).join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            match text.strip_prefix("-> ") {
                #[cfg(unix)]
                Some(target) => std::os::unix::fs::symlink(target, path).unwrap(),
                _ => fs::write(path, text).unwrap(),
            }
        }
    }

    /// Replaces a file, even one that git made read-only.
    pub fn put(&self, path: &str, bytes: &[u8]) {
        _ = fs::remove_file(self.path(path));
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }

    /// Every file below `folder`, by its path from there.
    pub fn contents(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let mut files = Vec::new();
        for entry in self.path(folder).read_dir().unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            let path = format!("{folder}/{name}");
            if self.path(&path).is_dir() {
                files.extend(self.contents(&path).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
            } else {
                files.push((name, self.bytes(&path)));
            }
        }
        files.sort();
        files
    }

    pub fn commit(&self, files: &Files<'_>) {
        self.write("repo", files);
        self.git("-C repo add --all --force");
        self.git("-C repo commit -m Extend");
    }

    /// Runs git with these words, and gives what it printed.
    pub fn git(&self, words: &str) -> String {
        self.git_with(words, b"")
    }

    pub fn git_with(&self, words: &str, input: &[u8]) -> String {
        let mut git = Command::new("git");
        git.env("GIT_CONFIG_GLOBAL", self.path("none")).env("GIT_CONFIG_NOSYSTEM", "1").current_dir(self.path(""));
        for setting in ["user.name=Dev", "user.email=dev@till.test", "protocol.file.allow=always", "gc.auto=0"] {
            git.args(["-c", setting]);
        }
        let pipes = git.args(words.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut running = pipes.spawn().unwrap();
        running.stdin.take().unwrap().write_all(input).unwrap();
        let output = running.wait_with_output().unwrap();
        assert!(output.status.success(), "git {words}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// The verdict, or the message of an exit with 2.
    pub fn run(&self, words: &str) -> Result<Assessed, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_assessor"));
        let output = command.current_dir(self.path("")).args(words.split(' ')).arg("--json").output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        match output.status.code() {
            Some(0 | 1) => Ok(Assessed { report: serde_json::from_slice(&output.stdout).unwrap(), stderr }),
            Some(2) => Err(stderr),
            _ => panic!("{words} ended with {}: {stderr}", output.status),
        }
    }

    #[track_caller]
    pub fn report(&self, words: &str) -> Report {
        self.run(words).unwrap().report
    }

    /// Checks that the command saw exactly these files, and this much history.
    #[track_caller]
    pub fn gives(&self, words: &str, files: &[&Files<'_>], history: HistoryMode) -> Assessed {
        let assessed = self.run(words).unwrap();
        let verdict = &assessed.report.verdict;
        let expected = assess(&snapshot(&files.concat()), &Options::default()).unwrap().verdict;
        let seen = (verdict.scanned.files, &verdict.tree, verdict.history);
        assert_eq!(seen, (expected.scanned.files, &expected.tree, history), "{words}");
        assessed
    }

    #[track_caller]
    pub fn refuses(&self, words: &str, cause: &str) {
        let Err(message) = self.run(words) else { panic!("{words} was not refused") };
        assert!(message.contains(cause), "{words}: {message}");
    }
}

fn snapshot(files: &Files<'_>) -> Snapshot {
    let entry = |&(path, text): &(&str, &str)| {
        (Entry { path: path.to_owned(), link: text.strip_prefix("-> ").map(str::to_owned) }, text.as_bytes().to_vec())
    };
    Snapshot::from_entries(files.iter().map(entry), History::None).unwrap()
}
