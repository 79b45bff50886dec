//! Test files that their runner's settings, or its defaults, leave out.

use super::{Evidence, File, Files};
use crate::collections::Set;
use crate::path;
use crate::patterns::fits_any;
use crate::resolve::Target;
use crate::rubric::Term;

const SETTINGS: &[&str] = &["phpunit*.xml", "phpunit*.xml.dist"];
const TEST_ENDING: &str = "Test.php";
const OTHER_RUNNERS_FOLDERS: &[&str] = &["Browser"];
const MAVEN_NAMES: &[&str] = &["Test*", "*Test", "*Tests", "*TestCase", "IT*", "*IT", "*ITCase"];
const UNRUN_NAMES: &[&str] = &["Abstract*", "*Base*", "*Benchmark*", "*Perf*", "*Manual*", "*Example*", "*Demo*"];
const MAVEN_CHOICES: &[&str] = &["includes", "includesFile", "suiteXmlFiles", "scalatest-maven-plugin"];

pub const TERMS: &[Term] = &[
    Term::List("settings that list a runner's suites", SETTINGS),
    Term::List("folders of tests that another runner finds by itself", OTHER_RUNNERS_FOLDERS),
    Term::List("names of the classes that Maven runs by default", MAVEN_NAMES),
    Term::List("names of classes that are not meant to be run with the rest", UNRUN_NAMES),
    Term::List("words of a Maven project that chooses its tests", MAVEN_CHOICES),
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

/// The classes with cases whose names Maven passes over, and which nothing else extends or names.
pub fn passed_over(evidence: &Evidence) -> Vec<&File> {
    let Evidence { files, packages, tests, .. } = evidence;
    let has_defaults = |file: &File| {
        let parent = packages.around(file).last().map(|top| top.manifest.details["parent"]["artifactId"].text());
        matches!(parent, Some(None | Some("spring-boot-starter-parent")))
            && packages.around(file).all(|build| build.file_name() == "pom.xml")
    };
    let is_passed_over = |&index: &usize| {
        let (file, stem) = (&files[index], path::stem(&files[index].path));
        file.path.contains("src/test/java/")
            && !file.is_aside
            && !fits_any(stem, MAVEN_NAMES)
            && !fits_any(stem, UNRUN_NAMES)
            && file.code.as_ref().is_some_and(|code| code.cases.iter().any(|case| !case.is_skipped))
            && has_defaults(file)
    };
    let mut passed: Set<usize> = tests.files.iter().copied().filter(is_passed_over).collect();
    if passed.is_empty() {
        return Vec::new();
    }
    let mut named = Set::<&str>::default();
    for (index, file) in files.iter().enumerate() {
        named.extend(file.mentions().flat_map(|word| word.split(['.', '/', '*'])));
        for (import, target) in evidence.imports_of(index) {
            if import.module.ends_with(".SelectPackages") {
                return Vec::new();
            }
            if let Target::Files(used) = target {
                used.iter().filter(|&&used| used != index).for_each(|used| _ = passed.swap_remove(used));
            }
        }
    }
    let chooses = packages.iter().any(|build| build.manifest.words.iter().any(|word| MAVEN_CHOICES.contains(&word)));
    passed
        .iter()
        .map(|&index| &files[index])
        .filter(|file| !chooses && !named.contains(path::stem(&file.path)))
        .collect()
}
