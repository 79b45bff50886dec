//! Every check of the change review.

use super::finding::{Breach, Lapse, Site};
use crate::review::{Check, Severity};

pub static FORMATTING: Lapse = Lapse {
    dimension: Site::Scope,
    check: Check {
        id: "formatting-only",
        title: "Only formatting changes",
        why: "Lines that change only in layout hide the real change from its reader.",
        severity: Severity::Warning,
    },
};
pub static OUTSIDE_TASK: Lapse = Lapse {
    dimension: Site::Scope,
    check: Check {
        id: "outside-task",
        title: "A file outside the task",
        why: "Nobody agreed to work that the task does not name.",
        severity: Severity::Warning,
    },
};
pub static RULED_OUT: Lapse = Lapse {
    dimension: Site::Scope,
    check: Check {
        id: "ruled-out",
        title: "An edit that the task rules out",
        why: "The task says to leave this alone.",
        severity: Severity::Critical,
    },
};
pub static WIDE_TASK: Lapse = Lapse {
    dimension: Site::Scope,
    check: Check {
        id: "wide-task",
        title: "A task that touches many files",
        why: "A wide change is hard to review and to take back.",
        severity: Severity::Warning,
    },
};
pub static UNUSED_FILE: Lapse = Lapse {
    dimension: Site::Scope,
    check: Check {
        id: "unused-file",
        title: "A new file that nothing uses",
        why: "Code that nothing runs is still read and kept up.",
        severity: Severity::Warning,
    },
};
pub static UNUSED_DEPENDENCY: Lapse = Lapse {
    dimension: Site::Scope,
    check: Check {
        id: "unused-dependency",
        title: "A new dependency that nothing imports",
        why: "It is installed, audited and upgraded for nothing.",
        severity: Severity::Warning,
    },
};
pub static REMOVED: Breach = Breach(Check {
    id: "removed-in-use",
    title: "Removed while still relied on",
    why: "Whoever follows the contract will find that it no longer holds.",
    severity: Severity::Critical,
});
pub static CHANGED: Breach = Breach(Check {
    id: "changed-in-use",
    title: "Changed while still relied on",
    why: "A call that the contract shows no longer fits.",
    severity: Severity::Critical,
});
pub static WEAKENED_TEST: Breach = Breach(Check {
    id: "weakened-test",
    title: "A test turned off as its code changes",
    why: "The one check of the changed code can no longer fail.",
    severity: Severity::Critical,
});
pub static CYCLE: Lapse = Lapse {
    dimension: Site::Cohesion,
    check: Check {
        id: "import-cycle",
        title: "A new import cycle",
        why: "Files that import each other cannot be loaded, tested or moved apart.",
        severity: Severity::Warning,
    },
};
pub static INTERNALS: Lapse = Lapse {
    dimension: Site::Cohesion,
    check: Check {
        id: "internals",
        title: "A reach into another package's internals",
        why: "What a package keeps to itself may change without notice.",
        severity: Severity::Warning,
    },
};
pub static COPY: Lapse = Lapse {
    dimension: Site::Cohesion,
    check: Check {
        id: "copied-code",
        title: "A new copy of existing code",
        why: "Each later fix has to find every copy.",
        severity: Severity::Warning,
    },
};
pub static UNTESTED: Lapse = Lapse {
    dimension: Site::Cohesion,
    check: Check {
        id: "untested",
        title: "New behaviour with no test touched",
        why: "Nothing shows that it works, or will say when it stops.",
        severity: Severity::Warning,
    },
};
pub static UNDOCUMENTED: Lapse = Lapse {
    dimension: Site::Cohesion,
    check: Check {
        id: "undocumented",
        title: "New and undocumented, unlike its siblings",
        why: "A reader takes the documented list for the whole.",
        severity: Severity::Warning,
    },
};
pub static LAYERED_TASKS: Lapse = Lapse {
    dimension: Site::Cohesion,
    check: Check {
        id: "layered-tasks",
        title: "A task list cut by layer",
        why: "No step can be tried by itself, so faults show only at the end.",
        severity: Severity::Critical,
    },
};
pub static DEBUGGING: Lapse = Lapse {
    dimension: Site::Hygiene,
    check: Check {
        id: "debugging",
        title: "A leftover from debugging",
        why: "A probe or a debugger statement was never meant to stay.",
        severity: Severity::Warning,
    },
};
pub static CONFLICT: Lapse = Lapse {
    dimension: Site::Hygiene,
    check: Check {
        id: "conflict-marker",
        title: "A merge conflict's marker",
        why: "The file holds two versions, and is neither.",
        severity: Severity::Critical,
    },
};
pub static SECRET: Lapse = Lapse {
    dimension: Site::Hygiene,
    check: Check {
        id: "secret",
        title: "A secret",
        why: "Whoever can read the history can use it, even after it is removed.",
        severity: Severity::Critical,
    },
};
pub static SWALLOWED: Lapse = Lapse {
    dimension: Site::Hygiene,
    check: Check {
        id: "swallowed-error",
        title: "A swallowed error",
        why: "The failure goes unseen, and shows later as something else.",
        severity: Severity::Warning,
    },
};
pub static UNCLOSED: Lapse = Lapse {
    dimension: Site::Hygiene,
    check: Check {
        id: "unclosed",
        title: "Opened and never closed",
        why: "Each call leaks a handle, until none is left.",
        severity: Severity::Warning,
    },
};
pub static STUB: Lapse = Lapse {
    dimension: Site::Hygiene,
    check: Check {
        id: "stub",
        title: "A new stub",
        why: "It looks like a feature, and fails its first caller.",
        severity: Severity::Warning,
    },
};

pub static ALL: &[&Check] = &[
    &FORMATTING.check,
    &OUTSIDE_TASK.check,
    &RULED_OUT.check,
    &WIDE_TASK.check,
    &UNUSED_FILE.check,
    &UNUSED_DEPENDENCY.check,
    &REMOVED.0,
    &CHANGED.0,
    &WEAKENED_TEST.0,
    &CYCLE.check,
    &INTERNALS.check,
    &COPY.check,
    &UNTESTED.check,
    &UNDOCUMENTED.check,
    &LAYERED_TASKS.check,
    &DEBUGGING.check,
    &CONFLICT.check,
    &SECRET.check,
    &SWALLOWED.check,
    &UNCLOSED.check,
    &STUB.check,
];
