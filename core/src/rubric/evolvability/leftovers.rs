//! EVO-05: nothing left lying about.

use crate::evidence::{Evidence, File, Files, Role};
use crate::path;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

const BACKUP_EXTENSIONS: &[&str] = &["bak", "orig", "backup"];
const BACKUP_ENDINGS: &[&str] =
    &["_old", "-old", ".old", "_backup", "-backup", ".backup", "_bak", ".bak", ".orig", " copy", " - copy"];
const LOGS: &[&str] = &["changelog", "changes", "history", "news"];

pub static CRITERION: Criterion = Criterion {
    id: "EVO-05",
    tell: Tell::Collapsed,
    title: "No leftovers are committed.",
    why: "A conflict marker, a backup copy or a debugger statement was never meant to stay. It shows that nobody \
        read the change.",
    how: "Leftovers are the three markers of a merge conflict, outside strings and a document's code blocks; a \
        file with a backup's extension, or with a backup's ending beside its original; and, in source but not in tests, examples or a `console` script, a debugger statement or a tagged debug probe.",
    example: "`cart.py.bak` beside `cart.py`.",
    fix: "Remove it. Version control keeps what was there before.",
    terms: &[
        Term::List("extensions of backups", BACKUP_EXTENSIONS),
        Term::List("endings of backups", BACKUP_ENDINGS),
        Term::List("logs whose old part is an archive", LOGS),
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
    let backups = judged().filter_map(|file| backup(&evidence.files, file));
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
    if path::is_one_of(undated, BACKUP_EXTENSIONS) {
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
        || stem.ends_with("old") && path::is_one_of(path::stem(&original.path), LOGS)
    {
        return None;
    }
    // A test of backups may well be `test_store_backup` beside `test_store`.
    (file.role != Role::Test || !file.path.contains("backup"))
        .then(|| Fault::in_file(&file.path, format!("This file is a backup copy of {}.", quote(&original.path))))
}
