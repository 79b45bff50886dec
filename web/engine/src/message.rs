//! What the page and its worker say to each other. A new review is one more task and one more reply.

use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;
use web_sys::{Blob, File};

use crate::{Assessment, Hosts, Problem, Progress, Settings, ShownReview};

#[derive(Serialize, Deserialize)]
pub enum Task {
    Assess {
        repository: Repository,
        settings: Settings,
        /// The permalink of a verdict to compare the result with.
        shared: Option<String>,
    },
    ReadPermalink(String),
    ReviewPlan {
        plan: Document,
        repository: Option<Repository>,
    },
    ReviewChange {
        repository: Repository,
        base: Base,
        task: Option<Document>,
    },
    Grade {
        repository: Repository,
        grading: Grading,
    },
}

/// A scorecard.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Grading {
    Properties,
    Readiness,
}

/// A plan or a task.
#[derive(Serialize, Deserialize)]
pub enum Document {
    Pasted(String),
    Picked(#[serde(with = "preserve")] File),
    /// A path in the repository.
    Stored(String),
}

/// What a repository is compared with.
#[derive(Serialize, Deserialize)]
pub enum Base {
    /// A commit or a range of its own. Empty is its work tree against `HEAD`.
    Revisions(String),
    /// An earlier version.
    Archive(#[serde(with = "preserve")] File),
}

/// Any number of `Progress`, then one of the others.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    Progress(Progress),
    Failed(Problem),
    Assessed(Box<Assessment>),
    Reviewed(Box<ShownReview>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Repository {
    /// The same for each task on one input, which is then opened only once.
    pub serial: u32,
    pub input: Input,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Input {
    Archive(#[serde(with = "preserve")] File),
    /// An array of [`PlacedFile`], left as it is so that the page spends no time on a large one.
    Folder(#[serde(with = "preserve")] js_sys::Array),
    Demo {
        name: String,
        address: String,
    },
    GitHub {
        address: String,
        token: Option<String>,
        hosts: Hosts,
    },
}

#[derive(Serialize, Deserialize)]
pub struct PlacedFile {
    /// Starts with the name of the folder that was given.
    pub path: String,
    #[serde(with = "preserve")]
    pub blob: Blob,
}
