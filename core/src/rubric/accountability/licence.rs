//! ACC-02: a licence.

use crate::collections::Set;
use crate::document::{UNWRITTEN_TERMS, kinds};
use crate::evidence::{Evidence, File, Role};
use crate::path;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::spelling::is_one_of;
use crate::wording::count;

const LEAST_LETTERS: u32 = 40;
const FOLDERS: &[&str] = &["licenses", "licences", "license", "licence", "legal", ".github", "docs", "doc"];
/// Each comes with its framework's licence.
const STARTERS: &[&str] = &[
    "codeigniter4/appstarter",
    "codeigniter/framework",
    "yiisoft/yii2-app-basic",
    "yiisoft/yii2-app-advanced",
    "laminas/laminas-mvc-skeleton",
    "symfony/symfony-demo",
    "drupal/recommended-project",
    "roots/bedrock",
    "electron-quick-start",
    "electron-react-boilerplate",
];

pub static CRITERION: Criterion = Criterion {
    id: "ACC-02",
    tell: Tell::Echoed,
    title: "There is a licence.",
    why: "Without one, nobody else may use the code, and nobody has said who answers for it.",
    how: "A file named as a licence must hold some text. It lies at the root, in a licence folder, or beside one \
        of the project's own manifests. A dependency's licence does not count, nor does the one that came with a \
        framework's starter in a subfolder, nor a licence's name in a README or manifest.",
    example: "A README that says MIT, and no licence file.",
    fix: "Add a LICENSE file with the full text of the licence.",
    terms: &[
        Term::Number("least letters", LEAST_LETTERS as u64),
        Term::List("words in a licence's name", kinds::LICENCE_WORDS),
        Term::List("words in the name of someone else's", kinds::OTHERS_LICENCE_WORDS),
        Term::List("licence folders", FOLDERS),
        Term::List("names that a manifest keeps from a framework's starter", STARTERS),
        Term::Group(UNWRITTEN_TERMS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let files = &evidence.files;
    let packages: Set<&str> =
        files.with_role(Role::Manifest).filter(|file| !file.is_aside).map(|file| path::parent(&file.path)).collect();
    let starters: Set<&str> =
        files.with_role(Role::Manifest).filter(|file| is_starter(file)).map(|file| path::parent(&file.path)).collect();
    let is_own = |folder: &str| {
        folder.is_empty() || is_one_of(folder, FOLDERS) || packages.contains(folder) && !starters.contains(folder)
    };
    let is_of_starter = |file: &File| starters.contains(path::parent(&file.path)) && kinds::is_licence(&file.path);
    let named = files
        .with_role(Role::Documentation)
        .filter(|file| kinds::is_licence(&file.path) && is_own(path::parent(&file.path)));
    let (written, empty): (Vec<_>, Vec<_>) = named.partition(|file| {
        let document = files.open(&file.path).and_then(|file| file.document.as_deref());
        document.is_some_and(|document| {
            !document.is_unwritten && evidence.prose_letters(document) + document.code_letters >= LEAST_LETTERS
        })
    });
    if !written.is_empty() {
        Outcome::met(count(written.len(), "licence file"))
    } else if let Some(file) = files.iter().find(|file| is_of_starter(file)).filter(|_| empty.is_empty()) {
        let message = "This licence came with a framework's starter, and the project has none of its own.";
        Outcome::not_met(Fault::in_file(&file.path, message), "only a starter's licence")
    } else if empty.is_empty() {
        Outcome::not_met(Fault::anywhere("There is no licence file."), "no licence file")
    } else {
        let faults = empty.iter().map(|file| Fault::in_file(&file.path, "This file holds no licence text."));
        Outcome::unless(faults.collect(), "no licence text")
    }
}

fn is_starter(file: &File) -> bool {
    file.manifest().and_then(|manifest| manifest.name.as_deref()).is_some_and(|name| STARTERS.contains(&name))
}
