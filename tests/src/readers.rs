//! Hands any bytes to one of our readers, for the property tests and the fuzzer. The first byte picks the reader.

use std::collections::BTreeMap;
use std::io;

use assessor_core::change::{self, Task};
use assessor_core::ingest::{self, Change, Folder, RandomAccess, Selection};
use assessor_core::{History, Options, PlanInput, Report, Snapshot, assess, properties, readiness, review_plan};

use crate::{cases, changes};

/// A path for each lexer and reader of a repository's files. Where code is a test, more of its reader runs.
const PATHS: &str = "test/a.test.tsx src/a.js src/a.vue src/a.astro setup.py noxfile.py tasks.py tests/test_a.py \
    src/lib.rs a_test.go src/test/java/ATest.java spec/a_spec.rb tests/ATests.cs tests/ATest.php \
    src/test/kotlin/ATest.kt Package.swift Tests/ATests.swift tests/a_test.cpp test/a.bats ci.sh \
    README.md AGENTS.md docs/adr/0001-a.md docs/a.mdx README.rst docs/a.adoc index.html LICENSE \
    package.json tsconfig.json package-lock.json pnpm-lock.yaml pnpm-workspace.yaml yarn.lock bun.lock \
    pyproject.toml requirements.txt setup.cfg Pipfile uv.lock Cargo.toml Cargo.lock go.mod go.sum pom.xml \
    build.gradle settings.gradle Gemfile a.gemspec Gemfile.lock a.csproj a.sln composer.json CMakeLists.txt \
    .github/workflows/ci.yml .gitlab-ci.yml .circleci/config.yml .travis.yml azure-pipelines.yml Jenkinsfile \
    Makefile justfile Taskfile.yml Rakefile tox.ini Dockerfile .gitignore .gitattributes assessor.toml";

/// What leads the assessment into a file.
const CALLER: &str = "on: push\njobs:\n  a:\n    steps:\n    - run: make test; npm test; just test; task test; \
    rake; tox; nox; sh ci.sh; docker build .\n";

const GIT_FILES: [(&str, &[u8]); 4] = [
    (".git/HEAD", b"ref: refs/heads/main\n"),
    (".git/config", b"[core]\n\tbare = false ; a\n[remote \"origin\"]\n\turl = \"git@forge.test:a\\\n/b\"\n"),
    (".git/packed-refs", b"1111111111111111111111111111111111111111 refs/heads/side\n"),
    (".git/index", b"DIRC\0\0\0\x04\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reader {
    File(&'static str),
    /// Both scorecards of a repository with this file.
    Graded(&'static str),
    /// The review of a change to this file. A zero byte parts its two sides.
    Change(&'static str),
    Git(&'static str),
    Plan,
    Archive,
    Verdict,
}

pub fn all() -> Vec<Reader> {
    let paths = || PATHS.split_whitespace();
    let files = paths().map(Reader::File).chain(paths().map(Reader::Graded)).chain(paths().map(Reader::Change));
    let others = [Reader::Plan, Reader::Archive, Reader::Verdict];
    files.chain(GIT_FILES.map(|(path, _)| Reader::Git(path))).chain(others).collect()
}

/// Input may be refused, so only a panic is a failure.
pub fn read(input: &[u8]) {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let readers = all();
    match readers[usize::from(choice) % readers.len()] {
        Reader::File(path) => _ = assess(&project(path, bytes), &Options::default()),
        Reader::Graded(path) => {
            let (snapshot, options) = (project(path, bytes), Options::default());
            _ = properties::review(&snapshot, &options);
            _ = readiness::examine(&snapshot, &options).map(|examined| examined.score(&Default::default()));
        }
        Reader::Change(path) => {
            let mut sides = bytes.splitn(2, |&byte| byte == 0);
            let [before, after] = [(); 2].map(|()| project(path, sides.next().unwrap_or_default()));
            _ = change::review(&Change { before, after, target: String::new() }, None);
        }
        Reader::Git(path) => {
            let files = GIT_FILES.into_iter().chain([("a.js", &b""[..]), (path, bytes)]);
            let folder = Listed(files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect());
            _ = ingest::folder("till", folder, &Selection::default());
        }
        Reader::Plan => {
            let [before, after] = ["", "export const a = 1;\n"].map(|text| project("src/a.js", text.as_bytes()));
            _ = review_plan(&PlanInput { name: "plan.md", bytes }, Some(&before));
            let task = Task { name: "plan.md".into(), bytes: bytes.to_vec() };
            _ = change::review(&Change { before, after, target: String::new() }, Some(&task));
        }
        Reader::Archive => {
            let opened = ingest::archive("till", bytes.to_vec(), &Selection::default());
            _ = opened.and_then(|opened| assess(&opened.snapshot, &Options::default()));
        }
        Reader::Verdict => _ = Report::from_saved(bytes),
    }
}

fn project(path: &str, bytes: &[u8]) -> Snapshot {
    let others = [(".github/workflows/caller.yml", CALLER.as_bytes()), ("src/sum.js", b"import 'a';\n")];
    let files = others.into_iter().chain([(path, bytes)]).map(|(path, bytes)| (path.to_owned(), bytes.to_vec()));
    Snapshot::from_files(files, History::None).unwrap()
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

/// Sound inputs for [`read`]: the files of our cases, each with the reader of its kind.
pub fn seeds() -> Vec<Vec<u8>> {
    let (readers, cases) = (all(), cases::all());
    let files = cases.iter().flat_map(|case| &case.files);
    let files = files.filter_map(|(path, text)| Some((stand_in(path)?, text.as_bytes())));
    let files =
        files.flat_map(|(path, bytes)| [Reader::File(path), Reader::Graded(path)].map(|it| (it, bytes.to_vec())));
    let plans = cases::in_folder("test-corpus/plans").into_iter().flat_map(|case| case.files);
    let plans = plans.filter(|(path, _)| path == "plan.md").map(|(_, text)| (Reader::Plan, text.into_bytes()));
    let git = GIT_FILES.map(|(path, bytes)| (Reader::Git(path), bytes.to_vec()));
    let report = cases[0].assess(cases[0].release());
    let verdicts = [report.to_canonical_json(), report.permalink("")].map(|text| (Reader::Verdict, text.into_bytes()));
    let seeds = files.chain(changes::all().into_iter().flat_map(edits)).chain(plans).chain(git).chain(verdicts);
    let choice = |reader| readers.iter().position(|listed| *listed == reader).unwrap() as u8;
    let mut seeds: Vec<Vec<u8>> = seeds.map(|(reader, bytes)| [vec![choice(reader)], bytes].concat()).collect();
    seeds.sort();
    seeds.dedup();
    seeds
}

fn edits(case: cases::Case) -> Vec<(Reader, Vec<u8>)> {
    let [before, after] = changes::sides(&case);
    let before: BTreeMap<_, _> = before.into_iter().collect();
    let edit = |(path, bytes): (String, Vec<u8>)| {
        let sides = [before.get(&path).cloned().unwrap_or_default(), bytes];
        Some((Reader::Change(stand_in(&path)?), sides.join(&0)))
    };
    after.into_iter().filter_map(edit).collect()
}

/// The listed path that ends most like this one.
fn stand_in(path: &str) -> Option<&'static str> {
    let shared =
        |listed: &str| listed.bytes().rev().zip(path.bytes().rev()).take_while(|(own, other)| own == other).count();
    let ending = path.rfind(['.', '/']).map_or(path, |at| path[at..].trim_start_matches('/'));
    PATHS
        .split_whitespace()
        .filter(|listed| listed.ends_with(ending))
        .max_by_key(|listed| (shared(listed), listed.contains('/')))
}
