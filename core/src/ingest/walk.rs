//! Lists a volume's files as git sees them. It follows no link and opens nothing but `.gitignore` files.

use super::ignores::Ignores;
use super::limits::Tally;
use super::{Child, Kind, Volume, names};
use crate::collections::Order;
use crate::{Error, path};

/// What git's index says of a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// A tracked file, or a folder that holds one.
    Tracked,
    Untracked,
    /// What is there belongs elsewhere, as a submodule's files do.
    Foreign,
}

pub struct Walk<'a> {
    pub volume: &'a dyn Volume,
    /// Is told whether the path is a folder's.
    pub standing: &'a dyn Fn(&str, bool) -> Standing,
    /// Whether an untracked folder with a `.git` of its own is passed over.
    pub skips_repositories: bool,
    /// Where untracked files are only to be named, how many are enough.
    pub enough_untracked: Option<usize>,
}

#[derive(Default)]
pub struct Found {
    pub tracked: Vec<(String, Kind)>,
    /// The files and links that are not ignored.
    pub untracked: Vec<(String, Kind)>,
    /// Folders with tracked files that cannot be listed.
    pub unreadable_folders: Vec<String>,
    /// The folders that were passed over for their `.git`.
    pub repositories: Vec<String>,
}

struct Pending {
    path: String,
    standing: Standing,
    /// `None` in an ignored folder, where only tracked files count.
    ignores: Option<Ignores>,
}

impl Walk<'_> {
    /// Walks `start`, with `ignores` as the rules that hold at the volume's root.
    pub fn run(&self, start: &str, ignores: Ignores) -> Result<Found, Error> {
        let (mut found, mut tally) = (Found::default(), Tally::default());
        let ignores = Some(self.inherited(start, ignores)?);
        let mut pending = vec![Pending { path: start.to_owned(), standing: Standing::Tracked, ignores }];
        while let Some(folder) = pending.pop() {
            let children = self.children(&folder, folder.path == start, &mut found)?;
            let ignores = folder.ignores.map(|outer| within(&outer, &folder.path, &children));
            for Child { name, kind } in children.into_iter().filter(|child| names::is_content(&child.name)) {
                let (path, is_folder) = (names::child(&folder.path, &name), kind == Kind::Folder);
                let standing = (self.standing)(&path, is_folder);
                let is_allowed = || match &ignores {
                    Some(ignores) => ignores.cover(self.volume, &path, is_folder).map(|is_covered| !is_covered),
                    None => Ok(false),
                };
                match (standing, &kind) {
                    (Standing::Foreign, _) | (Standing::Untracked, Kind::Special) => {}
                    (Standing::Untracked, _) if self.has_enough(&found) || !is_allowed()? => {}
                    (_, Kind::Folder) => {
                        tally.add_folder(&path)?;
                        let ignores = if is_allowed()? { ignores.clone() } else { None };
                        pending.push(Pending { path, standing, ignores });
                    }
                    (Standing::Tracked, _) => found.tracked.push((path, kind)),
                    (Standing::Untracked, _) => {
                        tally.add_file(&path)?;
                        found.untracked.push((path, kind));
                    }
                }
            }
        }
        Ok(found)
    }

    fn has_enough(&self, found: &Found) -> bool {
        self.enough_untracked.is_some_and(|enough| found.untracked.len() >= enough)
    }

    fn children(&self, folder: &Pending, is_start: bool, found: &mut Found) -> Result<Vec<Child>, Error> {
        let is_tracked = folder.standing == Standing::Tracked;
        let mut children = match self.volume.list(&folder.path) {
            Ok(children) => children,
            Err(error) if is_start || (!is_tracked && self.enough_untracked.is_none()) => return Err(error),
            Err(_) => {
                found.unreadable_folders.extend(is_tracked.then(|| folder.path.clone()));
                Vec::new()
            }
        };
        if !is_tracked && self.skips_repositories && children.iter().any(|child| child.name == ".git") {
            found.repositories.push(folder.path.clone());
            children.clear();
        }
        children.order_by(|left, right| left.name.cmp(&right.name));
        Ok(children)
    }

    /// The rules of the folders above `start`. Who asks for an ignored folder by name wants it, and they lapse.
    fn inherited(&self, start: &str, mut ignores: Ignores) -> Result<Ignores, Error> {
        let mut folder = String::new();
        for name in path::folders(&names::child(start, ".gitignore")) {
            ignores = within(&ignores, &folder, &self.volume.list(&folder)?);
            folder = names::child(&folder, name);
            if ignores.cover(self.volume, &folder, true)? {
                return Ok(Ignores::default());
            }
        }
        Ok(ignores)
    }
}

fn within(outer: &Ignores, folder: &str, children: &[Child]) -> Ignores {
    let has_rules = children.iter().any(|child| child.name == ".gitignore" && child.kind == Kind::File);
    if has_rules { outer.with(names::child(folder, ".gitignore"), folder) } else { outer.clone() }
}
