//! Test files that lie outside every suite in their runner's settings.

use super::{File, Files};
use crate::collections::Set;
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::Term;

const SETTINGS: &[&str] = &["phpunit*.xml", "phpunit*.xml.dist"];
const TEST_ENDING: &str = "Test.php";
const OTHER_RUNNERS_FOLDERS: &[&str] = &["Browser"];

pub const TERMS: &[Term] = &[
    Term::List("settings that list a runner's suites", SETTINGS),
    Term::List("folders of tests that another runner finds by itself", OTHER_RUNNERS_FOLDERS),
];

/// Those of `tests` that no suite holds, and in whose folder no other setting or command shows an interest.
pub fn left_out<'a>(files: &'a Files, tests: &[usize]) -> Vec<&'a File> {
    let is_settings = |file: &&File| fits_any(path::name(&file.path), SETTINGS);
    let (mut roots, mut listed) = (Set::<&str>::default(), Set::<String>::default());
    for settings in files.iter().filter(|file| file.role.is_judged()).filter(is_settings) {
        let root = path::parent(&settings.path);
        let paths = settings.words().filter(|word| !word.starts_with('/'));
        listed.extend(paths.filter_map(|word| path::join(root, word.split('*').next()?)));
        roots.insert(root);
    }
    let is_listed =
        |file: &&File| listed.contains(&file.path) || path::ancestors(&file.path).any(|folder| listed.contains(folder));
    let root_of = |file: &'a File| path::ancestors(&file.path).find(|folder| roots.contains(folder));
    let is_theirs = |file: &&File| {
        file.path.ends_with(TEST_ENDING)
            && !file.is_aside
            && !path::folders(&file.path).any(|folder| OTHER_RUNNERS_FOLDERS.contains(&folder))
    };
    let theirs = || tests.iter().map(|&index| &files[index]).filter(is_theirs);
    // Settings that list none of them find their tests in a way that is not read.
    let understood: Set<&str> = theirs().filter(is_listed).filter_map(root_of).collect();
    let is_left_out = |file: &&'a File| !is_listed(file) && root_of(file).is_some_and(|root| understood.contains(root));
    if !theirs().any(|file| is_left_out(&file)) {
        return Vec::new();
    }
    let named: Set<&str> = files.iter().flat_map(File::words).map(|word| word.trim_matches(['.', '/'])).collect();
    let imports = files.code().flat_map(|(_, code)| &code.imports);
    let used: Set<&str> = imports.filter_map(|import| import.module.rsplit('\\').next()).collect();
    let is_named = |file: &File| {
        let below_top = path::ancestors(&file.path).filter(|folder| folder.contains('/'));
        below_top.chain([path::parent(&file.path), &file.path]).any(|place| named.contains(place))
    };
    theirs().filter(is_left_out).filter(|file| !is_named(file) && !used.contains(path::stem(&file.path))).collect()
}
