//! Reads each file that matters, once, into small facts.

use std::sync::OnceLock;

use sha2::{Digest, Sha256};

use super::files::{File, Files, Reading};
use super::folders::Folders;
use super::{Role, borrowed, generated, path_rules, roles, scripts};
use crate::collections::Set;
use crate::rubric::{Edition, Term};
use crate::snapshot::{MOST_TEXT_BYTES, conflict, text};
use crate::{Content, Entry, Error, Request, Snapshot, automation, document, ecosystem, language, parallel, path};

const MOST_LOCKFILE_BYTES: u64 = 64 << 20;
const MINIFIED_LINE_BYTES: u64 = 400;
const LEAST_MINIFIED_BYTES: u64 = 2000;

const TEST_SCRIPT_EXTENSIONS: &[&str] = &["t", "test"];
const REPORT_MARKS: &[&str] =
    &["\"findingsDigest\":", "\"primaryLocationLineHash\":", "\"check_name\":", "<code data-verdict-hash="];

pub const TERMS: &[Term] = &[
    Term::Number("most bytes of a text file", MOST_TEXT_BYTES),
    Term::Number("most bytes of a lockfile", MOST_LOCKFILE_BYTES),
    Term::Number("mean bytes a line of minified code", MINIFIED_LINE_BYTES),
    Term::Number("least bytes of minified code", LEAST_MINIFIED_BYTES),
    Term::List("extensions of scripts among tests, whose first line tells their language", TEST_SCRIPT_EXTENSIONS),
    Term::List("marks of a saved report", REPORT_MARKS),
    Term::Group(language::GENERATOR_TERMS),
];

/// Each entry's role, as far as the paths tell it.
pub fn roles_by_path(entries: &[Entry], edition: Edition) -> Vec<Role> {
    let mut folders = Folders::new(entries);
    entries.iter().map(|entry| folders.role_of(&entry.path).unwrap_or_else(|| role_of(&entry.path, edition))).collect()
}

fn role_of(path: &str, edition: Edition) -> Role {
    match roles::of_path(path, edition) {
        Role::Other
            if matches!(path::extension(path), "feature" | "psm1")
                || path::name(path) == "meson.build"
                || may_be_test_script(path) =>
        {
            Role::Configuration
        }
        role => role,
    }
}

/// Its `#!` line tells its language. What follows a dot in a name that is a sentence is no extension.
fn may_be_test_script(path: &str) -> bool {
    let extension = path::extension(path);
    (TEST_SCRIPT_EXTENSIONS.contains(&extension) || extension.contains(' '))
        && path::folders(path).any(|folder| folder == "t" || roles::is_test_folder(folder))
}

fn request(entry: &Entry, role: Role) -> Option<Request<'_>> {
    let most_bytes = if role == Role::Lockfile { MOST_LOCKFILE_BYTES } else { MOST_TEXT_BYTES };
    (entry.link.is_none() && role.is_judged() && role != Role::Other)
        .then_some(Request { path: &entry.path, most_bytes })
}

/// What an assessment of these sorted entries will read. It depends on their paths alone.
pub fn requests(entries: &[Entry], edition: Edition) -> Vec<Request<'_>> {
    entries.iter().zip(roles_by_path(entries, edition)).filter_map(|(entry, role)| request(entry, role)).collect()
}

pub fn read_files(snapshot: &Snapshot, edition: Edition, obeys_ignore_list: bool) -> Result<Files, Error> {
    let entries = snapshot.entries();
    let roles = roles_by_path(entries, edition);
    let (indexes, requests): (Vec<usize>, Vec<Request<'_>>) = entries
        .iter()
        .zip(&roles)
        .enumerate()
        .filter_map(|(index, (entry, role))| Some((index, request(entry, *role)?)))
        .unzip();
    let slots: Vec<OnceLock<File>> = entries.iter().map(|_| OnceLock::new()).collect();
    let readmes = linked_readmes(entries);
    snapshot.source().read(&requests, &|request, content| {
        let index = indexes[request];
        let is_linked_as_readme = readmes.contains(&entries[index].path);
        slots[index].get_or_init(|| read_file(&entries[index], roles[index], is_linked_as_readme, content, edition));
    })?;
    if let Some(&missed) = indexes.iter().find(|&&index| slots[index].get().is_none()) {
        return Err(Error::new(format!("{:?} is listed, but its content never arrived", entries[missed].path)));
    }
    let files = slots.into_iter().zip(entries.iter().zip(roles));
    let mut files: Vec<File> =
        files.map(|(slot, (entry, role))| slot.into_inner().unwrap_or_else(|| listed(entry, role))).collect();
    path_rules::apply(&mut files, obeys_ignore_list);
    for file in files.iter_mut().filter(|file| file.role == Role::Ignored) {
        (file.code, file.document, file.ecosystem, file.automation) = (None, None, None, None);
    }
    scripts::settle(&mut files);
    let (submodules, git_ignores) = (path_rules::submodules(&files), path_rules::git_ignores(&files));
    Ok(Files::new(files, submodules, git_ignores))
}

/// The paths that symbolic links named as READMEs lead to.
fn linked_readmes(entries: &[Entry]) -> Set<String> {
    let links = entries.iter().filter_map(|entry| Some((&entry.path, entry.link.as_ref()?)));
    links
        .filter(|(link, _)| document::kinds::is_readme(link))
        .filter_map(|(link, target)| path::join(path::parent(link), target))
        .collect()
}

fn listed(entry: &Entry, role: Role) -> File {
    File {
        path: entry.path.clone(),
        role,
        is_aside: roles::is_aside(&entry.path),
        link: entry.link.clone(),
        ..File::default()
    }
}

fn read_file(entry: &Entry, role: Role, is_linked_as_readme: bool, content: Content<'_>, edition: Edition) -> File {
    let mut file = listed(entry, role);
    match content {
        Content::TooLarge => file.reading = Reading::TooLarge,
        Content::Unreadable => file.reading = Reading::Unreadable,
        Content::Bytes(bytes) => {
            let text = text::decode(bytes);
            file.reading = Reading::Read(Sha256::digest(text.as_bytes()).into());
            // A program or a database, which only its want of an extension brought here.
            if role == Role::Configuration && text.contains('\0') {
                file.role = Role::Other;
            } else {
                parallel::in_turn_if_long(text.len(), || read_text(&mut file, &text, is_linked_as_readme, edition));
            }
        }
    }
    file
}

fn read_text(file: &mut File, text: &str, is_linked_as_readme: bool, edition: Edition) {
    let path = file.path.as_str();
    file.text_lines = text::filled_lines(text);
    let is_document = file.role == Role::Documentation;
    file.conflict_line = conflict::line(text).filter(|&line| !(is_document && document::is_shown_as_code(text, line)));
    file.is_api_contract = file.role == Role::Configuration && document::contract::is_contract(path, text);
    file.rules = path_rules::holds_rules(path).then(|| text.to_owned());
    file.language = language::of_path(path, edition);
    let extension = path::extension(path);
    if file.language.is_none() && file.role == Role::Configuration && (extension.is_empty() || may_be_test_script(path))
    {
        file.language = language::of_script(text, edition);
        if file.language.map_or(extension == "t", |language| !language::is_shell(language)) {
            file.role = roles::of_code(path);
        }
    }
    let is_judged_as_code = matches!(file.role, Role::Source | Role::Test);
    if is_judged_as_code && (is_minified(text, file.text_lines) || generated::has_prelude(text))
        || is_saved_report(path, text)
    {
        file.role = Role::Generated;
        return;
    }
    if file.role == Role::Source && borrowed::has_release_banner(path, text) {
        file.role = Role::Vendored;
        return;
    }
    file.code = file.language.map(|language| Box::new((language.read)(path, text)));
    if is_judged_as_code && file.code.as_ref().is_some_and(|code| code.is_generated) {
        file.role = Role::Generated;
    }
    file.document = is_document.then(|| Box::new(document::read(path, text, is_linked_as_readme)));
    file.ecosystem = ecosystem::read(path, text, file.role, edition).map(Box::new);
    file.automation = automation::read(path, text, file.role, edition).map(Box::new);
}

/// A report names the files and dependencies that nothing uses, and must not pass for a use of them.
fn is_saved_report(path: &str, text: &str) -> bool {
    let holds = |mark: &&str| text::find(text, mark).is_some();
    matches!(path::extension(path), "json" | "html" | "") && !text.starts_with("#!") && REPORT_MARKS.iter().any(holds)
}

fn is_minified(text: &str, lines: u32) -> bool {
    text.len() as u64 >= LEAST_MINIFIED_BYTES.max(u64::from(lines) * MINIFIED_LINE_BYTES)
}
