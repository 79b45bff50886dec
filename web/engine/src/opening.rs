//! Turns each kind of input into a snapshot.

use assessor_core::Snapshot;
use assessor_core::ingest::{self, Selection};

use crate::blob::{BlobBytes, BlobFolder};
use crate::problem::sentence;
use crate::progress::{self, Counted};
use crate::{Input, Problem, github};

pub struct Opened {
    pub snapshot: Snapshot,
    /// What the snapshot was taken from, unless it came from GitHub.
    pub input: Option<ingest::Input>,
    pub notices: Vec<String>,
    /// What the command line would be given, unless that is the snapshot's origin.
    pub path: Option<String>,
}

/// Which files are fetched, where they are not all at hand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Rubric,
    EveryFile,
}

pub async fn open(input: Input, reach: Reach) -> Result<Opened, Problem> {
    let (input, path) = match input {
        Input::Archive(file) => {
            let name = file.name();
            (archive(&name, BlobBytes::new(file.into()))?, name)
        }
        Input::Folder(files) => {
            progress::begin("Opening the folder");
            let unlisted = |_| Problem::new("The folder could not be read", "Drop an archive of it instead.");
            let folder = BlobFolder::new(serde_wasm_bindgen::from_value(files.into()).map_err(unlisted)?);
            let name = folder.name.clone();
            (ingest::Input::folder(&name, folder)?, name)
        }
        Input::Demo { name, address } => {
            let missing = || Problem::new("The demo did not load", "Check your connection, and try again.");
            let bytes = BlobBytes::download(&address).await.ok_or_else(missing)?;
            (archive(&name, bytes)?, format!("test-corpus/{name}"))
        }
        Input::GitHub { address, token, hosts } => {
            return Ok(Opened::new(github::open(&address, token, hosts, reach).await?));
        }
    };
    let opened = Opened::new(input.open(&Selection::default())?);
    Ok(Opened { input: Some(input), path: Some(path), ..opened })
}

impl Opened {
    fn new(opened: ingest::Opened) -> Self {
        Self {
            snapshot: opened.snapshot.map_source(|source| Box::new(Counted(source))),
            input: None,
            notices: opened.notices.iter().map(|notice| sentence(notice)).collect(),
            path: None,
        }
    }
}

fn archive(name: &str, bytes: BlobBytes) -> Result<ingest::Input, assessor_core::Error> {
    progress::begin("Opening the archive");
    ingest::Input::archive(name, bytes)
}
