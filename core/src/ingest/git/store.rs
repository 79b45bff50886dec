//! Where objects lie: the packs and loose files of a repository, and of those that it borrows from.

use std::sync::OnceLock;

use gix_hash::{ObjectId, Prefix};

use super::pack::Pack;
use super::{damaged, seen_from};
use crate::Error;
use crate::collections::Set;
use crate::ingest::limits::MOST_PATH_BYTES;
use crate::ingest::{Bytes, Volume, names};

const MOST_OBJECT_FOLDERS: usize = 16;

pub struct Store {
    /// The repository's own first, then its alternates.
    pub folders: Vec<String>,
    pub packs: Vec<Pack>,
    /// The packs' paths as they were listed, without `.idx` or `.pack`.
    stems: Vec<String>,
    hash: gix_hash::Kind,
    repacked: OnceLock<Box<Self>>,
}

impl Store {
    pub fn open(volume: &dyn Volume, own_folder: String, hash: gix_hash::Kind) -> Result<Self, Error> {
        let folders = with_alternates(volume, own_folder)?;
        Self::of_packs(volume, pack_stems(volume, &folders)?, folders, hash)
    }

    fn of_packs(
        volume: &dyn Volume,
        stems: Vec<String>,
        folders: Vec<String>,
        hash: gix_hash::Kind,
    ) -> Result<Self, Error> {
        let packs = stems.iter().filter_map(|stem| Pack::open(volume, stem, hash).transpose());
        Ok(Self { packs: packs.collect::<Result<_, _>>()?, folders, stems, hash, repacked: OnceLock::new() })
    }

    /// The store as it is now. Git repacks in the background after a commit or a fetch, so an object that is not found
    /// may have moved. Its new pack is in place before its old file goes.
    pub fn latest(&self, volume: &dyn Volume) -> Result<&Self, Error> {
        if let Some(repacked) = self.repacked.get() {
            return repacked.latest(volume);
        }
        let stems = pack_stems(volume, &self.folders)?;
        if stems == self.stems {
            return Ok(self);
        }
        let repacked = Self::of_packs(volume, stems, self.folders.clone(), self.hash)?;
        Ok(self.repacked.get_or_init(|| Box::new(repacked)))
    }

    pub fn loose(&self, volume: &dyn Volume, id: &ObjectId) -> Result<Option<Bytes>, Error> {
        let hex = id.to_string();
        let load = |folder| volume.load(&format!("{folder}/{}/{}", &hex[..2], &hex[2..])).transpose();
        self.folders.iter().find_map(load).transpose()
    }

    pub fn has(&self, volume: &dyn Volume, id: &ObjectId) -> bool {
        let is_packed = |store: &Self| store.packs.iter().any(|pack| pack.has(id));
        is_packed(self) || matches!(self.loose(volume, id), Ok(Some(_))) || self.latest(volume).is_ok_and(is_packed)
    }

    pub fn objects_starting(&self, volume: &dyn Volume, prefix: Prefix) -> Result<Vec<ObjectId>, Error> {
        let (mut ids, fan) = (Set::default(), &prefix.to_string()[..2]);
        for folder in &self.folders {
            let children = volume.list(&names::child(folder, fan))?;
            let loose = children.iter().flat_map(|child| ObjectId::from_hex(format!("{fan}{}", child.name).as_bytes()));
            ids.extend(loose.filter(|id| id.kind() == self.hash && prefix.cmp_oid(id).is_eq()));
        }
        ids.extend(self.latest(volume)?.packs.iter().flat_map(|pack| pack.objects_starting(prefix)));
        Ok(ids.into_iter().collect())
    }
}

fn pack_stems(volume: &dyn Volume, folders: &[String]) -> Result<Vec<String>, Error> {
    let mut stems = Vec::new();
    for folder in folders.iter().map(|folder| names::child(folder, "pack")) {
        let mut files: Set<String> = volume.list(&folder)?.into_iter().map(|child| child.name).collect();
        files.sort_unstable();
        let indexed = files.iter().filter(|name| !names::is_litter(name)).filter_map(|it| it.strip_suffix(".idx"));
        let whole = indexed.filter(|stem| files.contains(&format!("{stem}.pack")));
        stems.extend(whole.map(|stem| names::child(&folder, stem)));
    }
    Ok(stems)
}

/// Alternates that name each other end at the limit.
fn with_alternates(volume: &dyn Volume, own_folder: String) -> Result<Vec<String>, Error> {
    let mut folders = Set::from_iter([own_folder]);
    for position in 0..MOST_OBJECT_FOLDERS {
        let Some(folder) = folders.get_index(position).cloned() else { break };
        let Some(bytes) = volume.load(&names::child(&folder, "info/alternates"))? else { continue };
        if bytes.len() > MOST_OBJECT_FOLDERS * MOST_PATH_BYTES {
            return Err(damaged("info/alternates", "it is too long"));
        }
        let lines = str::from_utf8(&bytes).unwrap_or_default().lines();
        let targets = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        folders.extend(targets.take(MOST_OBJECT_FOLDERS - folders.len()).map(|target| seen_from(&folder, target)));
    }
    Ok(folders.into_iter().collect())
}
