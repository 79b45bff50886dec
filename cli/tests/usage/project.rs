//! A committed copy of a demo, to change and to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const CONFLICT: &str = "<<<<<<< HEAD\none\n=======\ntwo\n>>>>>>> tax\n";
pub const DEAD_LINK: &str = "# Notes\n\nSee the [plan](plan.md).\n";

pub struct Project(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

impl Project {
    /// `clean`, `slop` or `hollow`. It lies in `repo`, so that `..` is a place for outputs.
    pub fn demo(name: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        copy(&root().join(format!("test-corpus/{name}-demo")), &project.path(""));
        project.git(&["init", "--initial-branch=main"]);
        project.commit(&[]);
        project.commit(&[]);
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("repo").join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    pub fn commit(&self, files: &[(&str, &str)]) {
        files.iter().for_each(|(path, text)| self.write(path, text));
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message=Carry the work on"]);
    }

    pub fn git(&self, arguments: &[&str]) {
        let output = self.git_command().args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    pub fn git_command(&self) -> Command {
        let mut git = self.command("git");
        git.args(["-c", "user.name=Dev", "-c", "user.email=dev@ledger.test"]);
        git
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("GIT_CONFIG_GLOBAL", self.path("../none"))
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command.env_remove("ASSESSOR_SITE").env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn assessor(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_assessor"))
    }

    pub fn run(&self, words: &str) -> Run {
        Run::of(self.assessor().args(words.split_whitespace()))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    /// Checks the exit status, and that either stream holds `text`.
    #[track_caller]
    pub fn assert_says(&self, code: i32, text: &str) {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(self.code == code && said.contains(text), "wanted {code} and {text:?}, got {}:\n{said}", self.code);
    }
}
