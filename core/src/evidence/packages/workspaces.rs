//! Which workspace each package belongs to.

use crate::collections::Map;
use crate::ecosystem::Package;
use crate::path;
use crate::patterns::Globs;

/// The folders that a workspace takes in, and those that it leaves out.
struct Members {
    included: Globs,
    excluded: Globs,
    takes_everything: bool,
}

impl Members {
    fn new(patterns: &[&str]) -> Self {
        let set = |is_exclusion: bool| {
            let patterns = patterns.iter().filter(|pattern| pattern.starts_with('!') == is_exclusion);
            Globs::new(patterns.map(|pattern| path::join("", pattern.trim_start_matches('!')).unwrap_or_default()))
        };
        Self { included: set(false), excluded: set(true), takes_everything: patterns.contains(&"**") }
    }

    fn include(&self, folder: &str) -> bool {
        self.included.is_match(folder) && !self.excluded.is_match(folder)
    }
}

pub fn join(packages: &mut [Package]) {
    let mut patterns = Map::<&str, Vec<&str>>::default();
    for (package, members) in packages.iter().filter_map(|package| Some((package, package.manifest.members.as_ref()?)))
    {
        patterns.entry(&package.folder).or_default().extend(members.iter().map(String::as_str));
    }
    let roots: Map<String, Members> =
        patterns.into_iter().map(|(folder, patterns)| (folder.to_owned(), Members::new(&patterns))).collect();
    let outer_root = |folder: &&str| {
        // A root inside another joins it only by name, never by a pattern that takes everything.
        let is_root = roots.contains_key(*folder);
        path::ancestors(folder).filter(|_| !folder.is_empty()).find_map(|outer| {
            let (root, members) = roots.get_key_value(outer)?;
            let is_member = members.include(path::below(folder, outer)?) && !(is_root && members.takes_everything);
            is_member.then_some(root.as_str())
        })
    };
    for package in packages {
        let root = std::iter::successors(outer_root(&package.folder.as_str()), outer_root).last();
        package.workspace = root.unwrap_or(&package.folder).to_owned();
    }
}
