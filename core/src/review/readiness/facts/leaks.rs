//! The secrets in the shipped files, now and in every earlier commit. Their values never leave this file.

use xxhash_rust::xxh3::xxh3_64;

use super::scope::{self, Scope};
use crate::collections::{Map, Set};
use crate::evidence::{self, Evidence, File, Role, path_rules};
use crate::language::{self, Code};
use crate::patterns::IgnoreList;
use crate::review::readiness::Observation;
use crate::review::secrets::{self, Secret};
use crate::snapshot::text::Lines;
use crate::snapshot::{MOST_TEXT_BYTES, Past, Version, keep_each};
use crate::spelling::{has_word, is_one_of};
use crate::wording::count;
use crate::{Content, Entry, Error, History, Options, Release, Snapshot, path};

const MOST_COMMITS: usize = 100_000;
/// In the name of a file that is no source, these say that its values are made up.
const PATTERN_WORDS: &[&str] =
    &["example", "examples", "sample", "template", "dist", "test", "testing", "mock", "dummy", "fake", "localhost"];
/// Media, archives and the like, which hold no text.
const OPAQUE_EXTENSIONS: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "webp", "avif", "ico", "icns", "svg", "psd", "pdf", "mp3", "mp4", "mov", "wav", "ogg",
    "webm", "woff", "woff2", "ttf", "otf", "eot", "zip", "gz", "tgz", "xz", "jar", "wasm", "so", "dll", "exe", "bin",
    "lockb", "map", "onnx", "pt",
];

pub struct Leaks {
    /// Each value once, at its present place if it has one.
    pub found: Vec<Observation>,
    /// What was searched, or else what could not be.
    pub coverage: Result<String, String>,
    /// Versions of files that are over the size limit, or cannot be read.
    pub unread: usize,
}

struct Hit {
    value_hash: u64,
    line: u32,
    kind: &'static str,
}

struct Search<'a> {
    evidence: &'a Evidence,
    scope: &'a Scope,
    found: Map<u64, Observation>,
    unread: usize,
}

impl Leaks {
    pub fn search(snapshot: &Snapshot, evidence: &Evidence, scope: &Scope, options: &Options) -> Result<Self, Error> {
        let mut search = Search { evidence, scope, found: Map::default(), unread: 0 };
        search.present(snapshot)?;
        let coverage = match (&evidence.history, snapshot.source().past()) {
            (History::None, _) => Ok("its files, and it has no commit".to_owned()),
            (History::Complete(_), Some(past)) => search.past(past, options),
            (History::Complete(_), None) => Err("the files of earlier commits are not at hand".to_owned()),
            (History::Unavailable, _) => Err("the history is unavailable".to_owned()),
        };
        Ok(Self { found: search.found.into_values().collect(), coverage, unread: search.unread })
    }
}

impl Search<'_> {
    fn present(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let is_wanted = |file: &&File| file.link.is_none() && is_searched(self.scope, &file.path, file.role);
        let files: Vec<&File> = self.evidence.files.iter().filter(is_wanted).collect();
        let hits =
            snapshot.read_texts(&files, |file| &file.path, |file, text| Some(hits(&file.path, file.role, text)))?;
        for (file, hits) in files.iter().zip(hits) {
            self.add(&file.path, hits, |kind| format!("This line holds {kind}."));
        }
        Ok(())
    }

    fn past(&mut self, past: &dyn Past, options: &Options) -> Result<String, String> {
        let unreadable = |_| "the files of earlier commits cannot be read, as in a partial or damaged clone".to_owned();
        let versions = past.versions(MOST_COMMITS).map_err(unreadable)?;
        let mut roles = roles_of(&versions.list, self.evidence, options);
        roles.retain(|path, role| is_searched(self.scope, path, *role));
        let mut blobs = Set::default();
        let is_wanted = |version: &&Version| roles.contains_key(&*version.path) && blobs.insert(version.blob);
        let wanted: Vec<&Version> = versions.list.iter().filter(is_wanted).collect();
        let search = |index: usize, content: Content<'_>| {
            let path = &*wanted[index].path;
            Some(hits(path, roles[path], &content.text()?))
        };
        let found = keep_each(wanted.len(), |visit| past.read_versions(&wanted, MOST_TEXT_BYTES, visit), search);
        for (version, hits) in wanted.iter().zip(found.map_err(unreadable)?) {
            let commit = version.commit.to_hex_with_len(7);
            self.add(&version.path, hits, |kind| format!("In commit {commit}, this line held {kind}."));
        }
        let commits = count(versions.commits, "commit");
        if versions.is_whole {
            Ok(format!("its files or its {commits}"))
        } else {
            Err(format!("the search stopped at its ceiling, after {commits}"))
        }
    }

    fn add(&mut self, path: &str, hits: Option<Vec<Hit>>, message: impl Fn(&str) -> String) {
        self.unread += usize::from(hits.is_none());
        for Hit { value_hash, line, kind } in hits.into_iter().flatten() {
            self.found.entry(value_hash).or_insert_with(|| Observation::at(path, line, message(kind)));
        }
    }
}

/// The role of each path that there ever was. One that is still there keeps the role that it has now.
fn roles_of(versions: &[Version], evidence: &Evidence, options: &Options) -> Map<String, Role> {
    let mut paths: Set<&str> = versions.iter().map(|version| &*version.path).collect();
    paths.sort_unstable();
    let entries: Vec<_> = paths.iter().map(|&path| Entry { path: path.to_owned(), link: None }).collect();
    let rules = evidence.files.at(path_rules::IGNORE_LIST).and_then(|file| file.rules.as_deref());
    let ignored = IgnoreList::new(rules.filter(|_| !options.no_config).unwrap_or_default().lines().map(str::trim));
    let by_path = evidence::roles_by_path(&entries, evidence.edition);
    let settled = entries.into_iter().zip(by_path).map(|(entry, role)| {
        let former = if ignored.answer(&entry.path, false) == Some(true) { Role::Ignored } else { role };
        let role = evidence.files.at(&entry.path).map_or(former, |file| file.role);
        (entry.path, role)
    });
    settled.collect()
}

fn is_searched(scope: &Scope, path: &str, role: Role) -> bool {
    role != Role::Lockfile
        && scope.holds(path, role)
        && !is_one_of(path::extension(path), OPAQUE_EXTENSIONS)
        && !(role != Role::Source && has_word(path::name(path), PATTERN_WORDS))
}

fn hits(path: &str, role: Role, text: &str) -> Vec<Hit> {
    let found = if text.contains('\0') { Vec::new() } else { secrets::in_file(path, role, text) };
    if found.is_empty() {
        return Vec::new();
    }
    let language = language::of_path(path, Release::latest().edition).filter(|_| role == Role::Source);
    let (code, lines) = (language.map(|language| (language.read)(path, text)), Lines::new(text));
    let tests_start = code.as_ref().and_then(tests_start).unwrap_or(u32::MAX);
    let hit = |secret: Secret| {
        let line = lines.at(secret.bytes.start);
        // A comment may show a made-up password, generated code a checksum, and a test in a source file any token.
        let is_code = code.as_ref().is_none_or(|code| !code.is_generated && scope::is_code_line(code, line));
        let is_marked = secret.is_issued || text[secret.bytes.clone()].starts_with("-----");
        (is_code || is_marked && line < tests_start).then(|| Hit {
            value_hash: xxh3_64(text[secret.bytes].as_bytes()),
            line,
            kind: secret.kind,
        })
    };
    found.into_iter().filter_map(hit).collect()
}

fn tests_start(code: &Code) -> Option<u32> {
    let imports = code.imports.iter().filter(|import| import.is_in_test).map(|import| import.line);
    imports.chain(code.cases.iter().map(|case| case.line)).min()
}
