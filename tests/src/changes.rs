//! Small changes written as text, with their right findings. `test-corpus/README.md` gives the format.

use assessor_core::change::{self, ChangeReview, Task};
use assessor_core::ingest::Change;
use assessor_core::{History, Reviewed, Snapshot};

use crate::cases::{self, Case};

/// Every case of `test-corpus/changes`.
pub fn all() -> Vec<Case> {
    cases::in_folder("test-corpus/changes")
}

/// What `{noise}` stands for. It is put together here, so that no scanner finds a secret in the cases.
pub fn noise() -> String {
    ["q7Z", "m2K", "v9R", "t4W"].concat().repeat(3)
}

/// The files before the change, and the files after it.
pub fn sides(case: &Case) -> [Vec<(String, Vec<u8>)>; 2] {
    [('-', '+'), ('+', '-')].map(|(own, other)| {
        let side = case.files.iter().filter_map(|(path, text)| {
            let text = text.trim_end().replace("{noise}", &noise());
            // A dash before one space opens an item of a list.
            let is_item = |line: &str| line.starts_with("- ") && !line.starts_with("-  ");
            let lines = text.lines().filter(|line| is_item(line) || !line.starts_with(other));
            let lines = lines.map(|line| line.strip_prefix(own).filter(|_| !is_item(line)).unwrap_or(line));
            let kept: String = lines.flat_map(|line| [line, "\n"]).collect();
            (text.is_empty() || !kept.is_empty()).then(|| (path.clone(), kept.into_bytes()))
        });
        side.collect()
    })
}

pub fn task(case: &Case) -> Option<Task> {
    case.values("task").next().map(|text| Task { name: "task.md".into(), bytes: text.replace("\\n", "\n").into() })
}

pub fn review(case: &Case) -> Reviewed<ChangeReview> {
    let [before, after] = sides(case).map(|files| Snapshot::from_files(files, History::None).unwrap());
    let mut change = Change::between(before, after);
    change.target.clone_from(&case.name);
    change::review(&change, task(case).as_ref()).unwrap()
}
