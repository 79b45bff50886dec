//! A commit's files: listed by the tree API, and taken from the archive where it has them whole, else one by one.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use assessor_core::{Content, Entry, Error, History, MOST_TEXT_BYTES, Release, Request, Snapshot, Source, ingest};
use serde::Deserialize;

use super::client::{Client, gather, json};
use super::refusal::Refusal;
use crate::opening::Reach;

const SYMBOLIC_LINK_MODE: &str = "120000";

#[derive(Deserialize)]
struct Tree {
    tree: Vec<Listed>,
    truncated: bool,
}

#[derive(Deserialize)]
pub struct Listed {
    path: String,
    mode: String,
    #[serde(rename = "type")]
    kind: String,
    sha: String,
    #[serde(default)]
    size: u64,
}

/// The files and links of a commit, without its folders and submodules.
pub async fn tree(client: &Client, commit: &str) -> Result<Vec<Listed>, Refusal> {
    let listing: Tree = json(client.api(&format!("/git/trees/{commit}?recursive=1")).await?).await?;
    let blobs = listing.tree.into_iter().filter(|listed| listed.kind == "blob");
    if listing.truncated { Err(Refusal::Truncated) } else { Ok(blobs.collect()) }
}

pub async fn snapshot(
    client: &Client,
    commit: &str,
    is_private: bool,
    reach: Reach,
    tree: Vec<Listed>,
    archive: Option<Snapshot>,
) -> Result<Snapshot, Refusal> {
    let entries = tree.into_iter().map(|listed| {
        (Entry { path: listed.path.clone(), link: (listed.mode == SYMBOLIC_LINK_MODE).then(String::new) }, listed)
    });
    let (mut entries, listed): (Vec<Entry>, Vec<Listed>) = ingest::manifest(entries)?.into_iter().unzip();
    let listed: BTreeMap<String, Listed> = entries.iter().map(|entry| entry.path.clone()).zip(listed).collect();
    let (requests, too_large): (Vec<_>, Vec<_>) =
        requests(&entries, reach).into_iter().partition(|request| listed[request.path].size <= request.most_bytes);

    let mut files = archive.map(|archive| unpack(&archive, &requests)).unwrap_or_default();
    // An archive's `export-subst` and line-end settings rewrite files, which shows in their size.
    files.retain(|path, bytes| listed.get(path).is_some_and(|listed| listed.size == bytes.len() as u64));
    let links = entries.iter().filter(|entry| entry.link.is_some()).map(|entry| entry.path.as_str());
    let wanted = requests.iter().map(|request| request.path).chain(links);
    let missing: Vec<&str> = wanted.filter(|&path| !files.contains_key(path)).collect();
    let downloads = missing
        .into_iter()
        .map(async |path| Ok((path.to_owned(), download(client, commit, is_private, &listed[path]).await?)));
    files.extend(gather("Downloading files", downloads).await?);

    let too_large = too_large.into_iter().map(|request| (request.path.to_owned(), None)).collect::<Vec<_>>();
    for entry in entries.iter_mut().filter(|entry| entry.link.is_some()) {
        entry.link = files.remove(&entry.path).map(|target| ingest::spell(&target).into_owned());
    }
    let files = files.into_iter().map(|(path, bytes)| (path, Some(bytes))).chain(too_large);
    Ok(Snapshot::new(entries, Box::new(Downloaded(files.collect())))?)
}

fn requests(entries: &[Entry], reach: Reach) -> Vec<Request<'_>> {
    let mut of_rubric = Release::requests_of_any(entries).into_iter().peekable();
    let mut requests = Vec::new();
    for entry in entries.iter().filter(|entry| entry.link.is_none()) {
        let other = (reach == Reach::EveryFile).then_some(Request { path: &entry.path, most_bytes: MOST_TEXT_BYTES });
        requests.extend(of_rubric.next_if(|request| request.path == entry.path).or(other));
    }
    requests
}

/// The archive's links, and as many of the requested files as it gives. The rest are downloaded.
fn unpack(archive: &Snapshot, requests: &[Request<'_>]) -> BTreeMap<String, Vec<u8>> {
    let entries = archive.entries();
    let is_held = |request: &Request<'_>| entries.binary_search_by_key(&request.path, |entry| &entry.path).is_ok();
    let requests: Vec<Request<'_>> = requests.iter().copied().filter(is_held).collect();
    let slots: Vec<OnceLock<Vec<u8>>> = requests.iter().map(|_| OnceLock::new()).collect();
    let outcome = archive.source().read(&requests, &|index, content| {
        if let Content::Bytes(bytes) = content {
            slots[index].get_or_init(|| bytes.to_vec());
        }
    });
    let files =
        requests.iter().zip(slots).filter_map(|(request, slot)| Some((request.path.to_owned(), slot.into_inner()?)));
    let links = entries.iter().filter_map(|entry| Some((entry.path.clone(), entry.link.clone()?.into_bytes())));
    outcome.map(|()| files.chain(links).collect()).unwrap_or_default()
}

async fn download(client: &Client, commit: &str, is_private: bool, file: &Listed) -> Result<Vec<u8>, Refusal> {
    if file.size == 0 {
        return Ok(Vec::new());
    }
    let response =
        if is_private { client.private_file(&file.sha).await? } else { client.public_file(commit, &file.path).await? };
    let whole = response.binary().await.ok().filter(|bytes| bytes.len() as u64 == file.size);
    whole.ok_or_else(|| Refusal::Incomplete(file.path.clone()))
}

/// The bytes of each file that the core reads, or `None` for one that is too large.
struct Downloaded(BTreeMap<String, Option<Vec<u8>>>);

impl Source for Downloaded {
    /// A file that was not downloaded gets no answer, and the core then gives no verdict.
    fn read(&self, requests: &[Request<'_>], visit: &(dyn Fn(usize, Content<'_>) + Sync)) -> Result<(), Error> {
        for (index, request) in requests.iter().enumerate() {
            match self.0.get(request.path) {
                Some(Some(bytes)) if bytes.len() as u64 <= request.most_bytes => visit(index, Content::Bytes(bytes)),
                Some(_) => visit(index, Content::TooLarge),
                None => {}
            }
        }
        Ok(())
    }

    fn history(&self) -> Result<History, Error> {
        Ok(History::Unavailable)
    }
}
