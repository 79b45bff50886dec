//! EVO-05: nothing left lying about.

use crate::collections::Set;
use crate::evidence::{Evidence, File, Files, Role};
use crate::language::Code;
use crate::path;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::spelling::{has_word, is_one_of};
use crate::wording::{count, quote};

const BACKUP_EXTENSIONS: &[&str] = &["bak", "orig", "backup"];
const BACKUP_ENDINGS: &[&str] =
    &["_old", "-old", ".old", "_backup", "-backup", ".backup", "_bak", ".bak", ".orig", " copy", " - copy"];
const LOGS: &[&str] = &["changelog", "changes", "history", "news", "release"];
const LEAST_TELLING_LINES: usize = 10;
const ONE_SHARED_LINE_IN: usize = 2;

pub static CRITERION: Criterion = Criterion {
    id: "EVO-05",
    tell: Tell::Collapsed,
    title: "No leftovers are committed.",
    why: "A conflict marker, a backup copy or a debugger statement was never meant to stay. It shows that nobody \
        read the change.",
    how: "Leftovers are the three markers of a merge conflict, outside strings and a document's code blocks; a file \
        with a backup's extension, or with a backup's ending beside its original; and, in source but not in tests, \
        examples or a `console` script, a debugger statement or a tagged debug probe. A file that a document links \
        to or a setting names is kept on purpose, and so is a changelog's older part. A file that is named for \
        backups and is unlike its neighbour is no copy of it. A debugger statement behind a switch for debugging \
        is a feature.",
    example: "`cart.py.bak` beside `cart.py`.",
    fix: "Remove it. Version control keeps what was there before.",
    terms: &[
        Term::Group(crate::language::DEBUGGING_TERMS),
        Term::List("extensions of backups", BACKUP_EXTENSIONS),
        Term::List("endings of backups", BACKUP_ENDINGS),
        Term::List("logs whose old part is an archive", LOGS),
        Term::Number("least lines that can show a file named for backups to be no copy", LEAST_TELLING_LINES as u64),
        Term::Number("such a file shares under one line in", ONE_SHARED_LINE_IN as u64),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let judged = || evidence.files.iter().filter(|file| file.role.is_judged());
    let debugging =
        evidence.files.source().filter(|(file, _)| !file.is_aside && path::stem(&file.path) != "console").flat_map(
            |(file, code)| {
                code.debug_marks.iter().map(|mark| {
                    Fault::at(&file.path, mark.line, format!("{} is left over from debugging.", quote(&mark.text)))
                })
            },
        );
    let mut backups: Vec<_> = judged().filter_map(|file| Some((file, backup(&evidence.files, file)?))).collect();
    if !backups.is_empty() {
        let named = names_in_use(&evidence.files);
        backups.retain(|(file, _)| {
            let stem = path::stem(&file.path);
            let is_used = (stem.ends_with("old") || stem.ends_with("backup")) && named.contains(stem);
            !(is_used || named.contains(path::name(&file.path)))
        });
    }
    let backups = backups.into_iter().map(|(_, fault)| fault);
    let faults: Vec<_> = judged().filter_map(conflict).chain(backups).chain(debugging).collect();
    let evidence = count(faults.len(), "leftover");
    Outcome::unless(faults, evidence)
}

fn conflict(file: &File) -> Option<Fault> {
    let line = file.conflict_line?;
    let is_in_string = file.code.as_ref().is_some_and(|code| code.lines.iter().all(|known| known.number != line));
    (!is_in_string).then(|| {
        Fault::at(&file.path, line, "A merge conflict is still open here.")
            .fixed_by("Resolve the conflict, and remove its markers.")
    })
}

fn backup(files: &Files, file: &File) -> Option<Fault> {
    let extension = path::extension(&file.path);
    let undated = extension.trim_end_matches(|last: char| last.is_ascii_digit() || matches!(last, '-' | '_'));
    if is_one_of(undated, BACKUP_EXTENSIONS) {
        return Some(Fault::in_file(&file.path, "This file is a backup copy."));
    }
    let without_extension = file.path.len() - extension.len() - usize::from(!extension.is_empty());
    let original = [without_extension, file.path.len()].into_iter().find_map(|end| {
        let (named, rest) = file.path.split_at(end);
        let start = BACKUP_ENDINGS.iter().find_map(|ending| {
            let (start, last) = named.split_at_checked(named.len().checked_sub(ending.len())?)?;
            last.eq_ignore_ascii_case(ending).then_some(start)
        })?;
        files.at(&format!("{start}{rest}"))
    })?;
    // Drawing tools name an asset's second size in this way, and a log of changes its older part.
    let stem = path::stem(&file.path);
    if file.role == Role::Other && stem.ends_with(" copy")
        || has_word(path::name(&file.path), &["old"])
            && original.code.is_none()
            && has_word(&path::name(&original.path).to_ascii_lowercase(), LOGS)
        || stem.ends_with("backup") && !stem.ends_with(".backup") && is_unlike(file, original)
    {
        return None;
    }
    // A test of backups may well be `test_store_backup` beside `test_store`.
    (file.role != Role::Test || !file.path.contains("backup"))
        .then(|| Fault::in_file(&file.path, format!("This file is a backup copy of {}.", quote(&original.path))))
}

/// `store_backup` may be what backs the store up.
fn is_unlike(file: &File, original: &File) -> bool {
    let (lines, shared) = match (&file.code, &original.code) {
        // What is left from before a rewrite has few of the same lines, but has the same names.
        (Some(code), Some(original)) if shares_names(code, original) => return false,
        (Some(code), Some(original)) => {
            let known: Set<u64> = original.lines.iter().map(|line| line.hash).collect();
            (code.lines.len(), code.lines.iter().filter(|line| known.contains(&line.hash)).count())
        }
        // Of other files only the lengths are known.
        _ => (file.text_lines.max(original.text_lines) as usize, file.text_lines.min(original.text_lines) as usize),
    };
    lines >= LEAST_TELLING_LINES && shared * ONE_SHARED_LINE_IN < lines
}

fn shares_names(code: &Code, original: &Code) -> bool {
    let known: Set<&str> = original.defined_names().collect();
    code.defined_names().any(|name| name != "main" && known.contains(name))
}

/// What documents link to and, less any extension, what settings name.
fn names_in_use(files: &Files) -> Set<&str> {
    let mut names = Set::default();
    for file in files.iter() {
        names.extend(file.document.iter().flat_map(|document| &document.links).map(|link| path::name(&link.target)));
        names.extend(file.words().map(path::stem));
    }
    names
}
