//! Finds files by the ends of their paths, for languages whose search paths are set outside the code.

use super::{Group, Target};
use crate::collections::Map;
use crate::evidence::Files;
use crate::path;

const MOST_NAMESAKES: usize = 256;

pub struct Endings<'a> {
    files: &'a Files,
    by_name: Map<&'a str, Vec<usize>>,
}

impl<'a> Endings<'a> {
    pub fn new(files: &'a Files) -> Self {
        let mut by_name = Map::<&str, Vec<usize>>::default();
        files
            .iter()
            .enumerate()
            .for_each(|(index, file)| by_name.entry(path::name(&file.path)).or_default().push(index));
        Self { files, by_name }
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.by_name.get(name).into_iter().flatten().copied().take(MOST_NAMESAKES)
    }

    pub fn find(&self, ending: &str) -> Option<Target> {
        let ends_so = |index: &usize| {
            let start = self.files[*index].path.strip_suffix(ending);
            start.is_some_and(|start| start.is_empty() || start.ends_with('/'))
        };
        let found: Group = self.named(path::name(ending)).filter(ends_so).collect();
        (!found.is_empty()).then_some(Target::Files(found))
    }
}
