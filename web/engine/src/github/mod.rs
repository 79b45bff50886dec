//! A repository on GitHub, at one commit, as a snapshot.

mod address;
mod client;
mod commits;
mod files;
mod refusal;

use assessor_core::ingest::{self, Opened, Selection};
use assessor_core::{Content, Error, History, Request, Snapshot, Source, Subject};
use serde::Deserialize;

use crate::blob::BlobBytes;
use crate::opening::Reach;
use crate::{Problem, progress};
use address::Address;
pub use client::Hosts;
use client::{Client, escape, json};
use refusal::Refusal;

const SITE: &str = "https://github.com";

#[derive(Deserialize)]
struct Repository {
    full_name: String,
    default_branch: String,
    private: bool,
}

/// What is known so far, which a refusal's message needs.
struct Visit {
    client: Client,
    /// The commit, or until that is known, what was asked for.
    revision: String,
    reach: Reach,
    notices: Vec<String>,
}

pub async fn open(text: &str, token: Option<String>, hosts: Hosts, reach: Reach) -> Result<Opened, Problem> {
    let address = Address::parse(text).ok_or_else(|| Refusal::NotAnAddress.explain(text, String::new()))?;
    let revision = address.revisions.last().map_or("HEAD", String::as_str).to_owned();
    let mut visit = Visit { client: Client::new(hosts, token, address.name), revision, reach, notices: Vec::new() };
    match visit.snapshot(address.revisions).await {
        Ok(snapshot) => Ok(Opened { snapshot, notices: visit.notices }),
        Err(refusal) => {
            let name = &visit.client.name;
            Err(refusal.explain(name, format!("{SITE}/{name}/archive/{}.zip", escape(&visit.revision))))
        }
    }
}

/// The address of a subject's commit, where that is on GitHub.
pub fn pinned_address(subject: &Subject) -> Option<String> {
    let origin = subject.origin.as_deref().filter(|origin| origin.contains(':'))?;
    let commit = subject.commit.as_deref().filter(|commit| commit.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    Some(format!("{}@{commit}", Address::parse(origin)?.name))
}

impl Visit {
    async fn snapshot(&mut self, mut revisions: Vec<String>) -> Result<Snapshot, Refusal> {
        progress::begin("Asking GitHub for the commit");
        let repository = self.look_up().await?;
        if revisions.is_empty() {
            revisions.push(repository.default_branch);
        }
        let head = commits::resolve(&self.client, &revisions).await?;
        self.revision.clone_from(&head.commit);
        let mut snapshot = self.files(repository.private).await?;
        snapshot.subject = Subject {
            origin: Some(format!("{SITE}/{}", repository.full_name)),
            name: repository.full_name,
            commit: Some(head.commit.clone()),
        };
        let history = commits::history(&self.client, head).await.map(History::Complete).unwrap_or_else(|reason| {
            self.notices.push(reason);
            History::Unavailable
        });
        Ok(snapshot.map_source(|files| Box::new(WithHistory { files, history })))
    }

    /// Takes the repository's present name.
    async fn look_up(&mut self) -> Result<Repository, Refusal> {
        let repository: Repository = match self.client.api("").await {
            Err(Refusal::NotFound) if self.client.has_token() => return Err(Refusal::Private),
            response => json(response?).await?,
        };
        if !repository.full_name.eq_ignore_ascii_case(&self.client.name) {
            self.notices.push(format!("The repository {} was renamed to {}.", self.client.name, repository.full_name));
        }
        self.client.name.clone_from(&repository.full_name);
        Ok(repository)
    }

    /// The tree says what the commit holds. An archive may leave files out, so it stands alone only without a tree.
    async fn files(&mut self, is_private: bool) -> Result<Snapshot, Refusal> {
        let tree = match files::tree(&self.client, &self.revision).await {
            Err(refusal) if !matches!(refusal, Refusal::Truncated | Refusal::RateLimited { .. }) => {
                return Err(refusal);
            }
            tree => tree,
        };
        let archive = if is_private { None } else { self.relayed_archive().await };
        match (tree, archive) {
            (Ok(tree), archive) => {
                files::snapshot(&self.client, &self.revision, is_private, self.reach, tree, archive).await
            }
            (Err(refusal), None) => Err(refusal),
            (Err(_), Some(archive)) => {
                let notice = "GitHub did not list the files, so its archive was assessed, which may leave some out.";
                self.notices.push(notice.to_owned());
                Ok(archive)
            }
        }
    }

    /// `None` where the host has no relay: it then answers with an error, or with a page that is no archive.
    async fn relayed_archive(&self) -> Option<Snapshot> {
        progress::begin("Downloading the repository");
        let bytes = BlobBytes::download(&self.client.relayed_archive(&self.revision)).await?;
        Some(ingest::Input::archive(&self.client.name, bytes).ok()?.open(&Selection::default()).ok()?.snapshot)
    }
}

struct WithHistory {
    files: Box<dyn Source>,
    history: History,
}

impl Source for WithHistory {
    fn read(&self, requests: &[Request<'_>], visit: &(dyn Fn(usize, Content<'_>) + Sync)) -> Result<(), Error> {
        self.files.read(requests, visit)
    }

    fn history(&self) -> Result<History, Error> {
        Ok(self.history.clone())
    }
}
