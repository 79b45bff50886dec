//! Hands any bytes to one of our readers, for the property tests and the fuzzer.

mod seeds;

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;

use assessor_core::change::{self, Task};
use assessor_core::ingest::{self, Change, Folder, RandomAccess, Selection};
use assessor_core::{
    History, Options, Outline, PlanInput, Report, Snapshot, assess, properties, readiness, review_plan,
};
pub use seeds::seeds;

/// Where code is a test, more of its reader runs.
const CODE: &str = "test/a.test.tsx src/a.js src/a.vue src/a.astro tests/test_a.py src/lib.rs a_test.go \
    src/test/java/ATest.java spec/a_spec.rb tests/ATests.cs tests/ATest.php src/test/kotlin/ATest.kt \
    Tests/ATests.swift tests/a_test.cpp test/a.bats bin/a.sh";
const DOCUMENTS: &str = "README.md AGENTS.md docs/adr/0001-a.md docs/a.mdx README.rst docs/a.adoc index.html LICENSE";
const MANIFESTS: &str = "package.json tsconfig.json vite.config.js pnpm-workspace.yaml pyproject.toml requirements.txt \
    setup.py setup.cfg Pipfile Cargo.toml go.mod pom.xml build.gradle settings.gradle Gemfile a.gemspec a.csproj a.sln \
    composer.json Package.swift CMakeLists.txt";
const LOCKFILES: &str = "package-lock.json pnpm-lock.yaml yarn.lock bun.lock deno.lock uv.lock Pipfile.lock Cargo.lock \
    go.sum gradle.lockfile Gemfile.lock packages.lock.json composer.lock Package.resolved";
const PIPELINES: &str = ".github/workflows/ci.yml .gitlab-ci.yml .circleci/config.yml .travis.yml azure-pipelines.yml \
    bitbucket-pipelines.yml .buildkite/pipeline.yml .woodpecker.yml Jenkinsfile";
const RUNNERS: &str =
    "ci.sh package.json Makefile justfile Taskfile.yml Rakefile tox.ini noxfile.py tasks.py Dockerfile";
const SETTINGS: &str = ".gitignore .gitattributes .gitmodules .assessorignore assessor.toml";

/// What leads the assessment into a runner's file.
const CALLER: &str = "on: push\njobs:\n  a:\n    steps:\n    - run: make test; npm test; just test; task test; \
    rake; tox; nox; invoke test; sh ci.sh; docker build .\n";

const GIT_FILES: [(&str, &[u8]); 4] = [
    (".git/HEAD", b"ref: refs/heads/main\n"),
    (".git/config", b"[core]\n\tbare = false ; a\n[remote \"origin\"]\n\turl = \"git@forge.test:a\\\n/b\"\n"),
    (".git/packed-refs", b"1111111111111111111111111111111111111111 refs/heads/side\n"),
    (".git/index", b"DIRC\0\0\0\x04\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reader {
    /// A language's lexer and recognisers alone.
    Code(&'static str),
    /// The assessment of a repository with this file.
    File(&'static str),
    /// The same, with a pipeline that runs the file.
    Runner(&'static str),
    /// Both scorecards of a repository with this file.
    Graded(&'static str),
    /// The review of a change to this file. A zero byte parts its two sides.
    Change(&'static str),
    Git(&'static str),
    Plan,
    Archive,
    Verdict,
}

/// The readers, in groups that are fuzzed one at a time.
pub fn families() -> Vec<(&'static str, Vec<Reader>)> {
    let each = |lists: &[&'static str], reader: fn(&'static str) -> Reader| -> Vec<Reader> {
        lists.iter().flat_map(|paths| paths.split_whitespace()).map(reader).collect()
    };
    let reviewed = [CODE, DOCUMENTS, MANIFESTS, PIPELINES, RUNNERS, SETTINGS];
    vec![
        ("code", each(&[CODE], Reader::Code)),
        ("imports", each(&[CODE], Reader::File)),
        ("documents", each(&[DOCUMENTS], Reader::File)),
        ("manifests", each(&[MANIFESTS], Reader::File)),
        ("lockfiles", each(&[LOCKFILES], Reader::File)),
        ("pipelines", each(&[PIPELINES], Reader::File)),
        ("runners", each(&[RUNNERS], Reader::Runner)),
        ("settings", each(&[SETTINGS], Reader::File)),
        ("scorecards", each(&reviewed, Reader::Graded)),
        ("changes", each(&reviewed, Reader::Change)),
        ("plans", vec![Reader::Plan]),
        ("git", GIT_FILES.map(|(path, _)| Reader::Git(path)).to_vec()),
        ("archives", vec![Reader::Archive]),
        ("verdicts", vec![Reader::Verdict]),
    ]
}

pub fn all() -> Vec<Reader> {
    families().into_iter().flat_map(|(_, readers)| readers).collect()
}

/// The fuzzer's way in. `READERS` names the family, and the first byte picks one of it.
pub fn fuzz(input: &[u8]) {
    static READERS: LazyLock<Vec<Reader>> = LazyLock::new(|| {
        // Handing work to another thread takes longer than the work.
        rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
        let name = std::env::var("READERS").unwrap_or_default();
        families().into_iter().find(|(own, _)| *own == name).expect("READERS names a family").1
    });
    if let Some((&choice, bytes)) = input.split_first() {
        READERS[usize::from(choice) % READERS.len()].read(bytes);
    }
}

impl Reader {
    /// Input may be refused, so only a panic is a failure.
    pub fn read(self, bytes: &[u8]) {
        let (options, caller) = (Options::default(), (".github/workflows/caller.yml", CALLER.as_bytes()));
        match self {
            Self::Code(path) => _ = Outline::complexities(path, &String::from_utf8_lossy(bytes)).unwrap(),
            Self::File(path) => _ = assess(&project(&[(path, bytes)]), &options),
            Self::Runner(path) => _ = assess(&project(&[caller, (path, bytes)]), &options),
            Self::Graded(path) => {
                let snapshot = project(&[caller, (path, bytes)]);
                _ = properties::review(&snapshot, &options);
                _ = readiness::examine(&snapshot, &options).map(|examined| examined.score(&Default::default()));
            }
            Self::Change(path) => {
                let mut sides = bytes.splitn(2, |&byte| byte == 0);
                let [before, after] = [(); 2].map(|()| project(&[(path, sides.next().unwrap_or_default())]));
                _ = change::review(&Change::between(before, after), None);
            }
            Self::Git(path) => {
                let files = GIT_FILES.into_iter().chain([("a.js", &b""[..]), (path, bytes)]);
                let folder = Listed(files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect());
                _ = ingest::folder("till", folder, &Selection::default());
            }
            Self::Plan => {
                let [before, after] = ["", "export const a = 1;\n"].map(|text| project(&[("a.js", text.as_bytes())]));
                _ = review_plan(&PlanInput { name: "plan.md", bytes }, Some(&before));
                let task = Task { name: "plan.md".into(), bytes: bytes.to_vec() };
                _ = change::review(&Change::between(before, after), Some(&task));
            }
            Self::Archive => {
                let opened = ingest::archive("till", bytes.to_vec(), &Selection::default());
                _ = opened.and_then(|opened| assess(&opened.snapshot, &options));
            }
            Self::Verdict => _ = Report::from_saved(bytes),
        }
    }
}

fn project(files: &[(&str, &[u8])]) -> Snapshot {
    let files = files.iter().copied().chain([("src/sum.js", &b"import 'a';\n"[..])]);
    Snapshot::from_files(files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())), History::None).unwrap()
}

struct Listed(BTreeMap<String, Vec<u8>>);

impl Folder for Listed {
    fn paths(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn RandomAccess>> {
        Ok(Box::new(self.0[path].clone()))
    }
}
