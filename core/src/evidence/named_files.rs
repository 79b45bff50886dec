//! The source files that a setting, a script or a string names without importing them.

use std::cell::LazyCell;

use super::{File, Files};
use crate::collections::{Map, Set};
use crate::path;

const MOST_PARTS: usize = 16;

/// Each end of each file's path, less its extension.
pub struct NamedFiles {
    by_path_end: Map<String, Vec<usize>>,
    /// Those of the files, and those that they may be compiled to.
    extensions: Set<String>,
}

impl NamedFiles {
    pub fn among(source: impl Iterator<Item = usize>, files: &Files) -> Self {
        let extensions = ["js", "mjs", "cjs", "handler"].into_iter().map(str::to_owned).collect();
        let mut named = Self { by_path_end: Map::default(), extensions };
        for index in source {
            let path = &files[index].path;
            let (folder, stem) = (path::parent(path), path::stem(path));
            named.add(&["/", folder, "/", stem].concat(), index);
            named.add(&["/", folder, "/*"].concat(), index);
            if matches!(stem, "index" | "__init__" | "__main__" | "main") {
                named.add(&format!("/{folder}"), index);
            }
            named.extensions.insert(path::extension(path).to_owned());
        }
        named.extensions.swap_remove("");
        named
    }

    fn add(&mut self, module: &str, index: usize) {
        for end in
            memchr::memchr_iter(b'/', module.as_bytes()).map(|at| &module[at + 1..]).filter(|end| !end.is_empty())
        {
            match self.by_path_end.get_mut(end) {
                Some(named) => named.push(index),
                None => _ = self.by_path_end.insert(end.to_owned(), vec![index]),
            }
        }
    }

    /// `./src/a.js`, `dist/a.js`, `web/js/*.js`, `shop.web:app` and `shop.Main` each name files. A word alone does not.
    pub fn by(&self, word: &str) -> &[usize] {
        let is_alone = memchr::memchr3(b'/', b'.', b':', word.as_bytes()).is_none();
        if self.by_path_end.is_empty() || is_alone || word.contains('*') && !lists_a_folder(word) {
            return &[];
        }
        let (word, has_member) = word.split_once(':').map_or((word, false), |(module, _)| (module, true));
        let word = word.trim_start_matches(['.', '/', '@', '~']).trim_end_matches('/');
        let at = |module: &str| self.by_path_end.get(module);
        let found = match word.rsplit_once('.').filter(|(_, extension)| self.extensions.contains(*extension)) {
            // An output has another first folder than its source.
            Some((module, _)) => at(module).or_else(|| {
                let (first, rest) = module.split_once('/')?;
                at(rest).filter(|_| rest.contains('/') || matches!(first, "dist" | "build" | "out" | "lib"))
            }),
            // A dotted name may end in a member, and a path may start with its package's name.
            None => {
                let module = word.replace('.', "/");
                let inner = word.split_once('/').map(|(_, inner)| inner).filter(|inner| inner.contains('/'));
                let modules = [module.as_str(), path::parent(&module)].into_iter().chain(inner);
                modules.filter(|module| has_member || module.contains('/')).find_map(at)
            }
        };
        found.map_or(&[], Vec::as_slice)
    }

    /// Those whose paths share the longest end with a module's, for an alias that could not be followed.
    pub fn by_end_of(&self, module: &str) -> &[usize] {
        let module = module.trim_start_matches(['@', '~', '#', '$', '/']).split('?').next().unwrap_or_default();
        let known = module.rsplit_once('.').filter(|(_, extension)| self.extensions.contains(*extension));
        let module = known.map_or(module, |(start, _)| start);
        let mut ends = std::iter::successors(Some(module), |end| Some(end.split_once('/')?.1)).take(MOST_PARTS);
        ends.find_map(|end| self.by_path_end.get(end)).map_or(&[], Vec::as_slice)
    }

    pub fn in_file(&self, file: &File) -> Vec<usize> {
        let imports = file.imports();
        let imported = LazyCell::new(|| imports.map(|import| &*import.module).collect::<Set<_>>());
        let named = file.mentions().map(|word| (word, self.by(word)));
        named
            .filter(|(word, named)| !named.is_empty() && !imported.contains(word))
            .flat_map(|(_, named)| named)
            .copied()
            .collect()
    }
}

/// A bundle is made of one inner folder's files. Wider patterns only tell a checker where to look.
fn lists_a_folder(pattern: &str) -> bool {
    let folder = pattern.split_once("/*.").map_or("", |(folder, _)| folder.trim_start_matches(['.', '/']));
    folder.contains('/') && !folder.contains('*')
}
