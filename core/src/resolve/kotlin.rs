//! Kotlin: as Java, but functions and values may stand outside classes, and a file's name says nothing.

use super::declared::Declared;
use super::{Group, Resolution, Resolver, Target, java};
use crate::evidence::{Files, Packages};
use crate::language::{Import, ImportKind};
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};

pub static RESOLUTION: Resolution = Resolution { extensions: &["kt"], since: Edition::V1_1, prepare };

pub const FRAMEWORKS: &[&str] = &[
    "android.app.*",
    "android.service.*",
    "android.appwidget.*",
    "android.content.BroadcastReceiver",
    "android.content.ContentProvider",
    "android.util.AttributeSet",
    "androidx.activity.*",
    "androidx.appcompat.app.*",
    "androidx.fragment.*",
    "androidx.startup.*",
    "dagger.*",
    "org.koin.core.annotation.*",
    "io.ktor.server.application*",
    "org.gradle.*",
    "com.intellij.*",
    "platform.UIKit.*",
    "*.ComposeUIViewController",
];
const GENERATORS: &[&str] = &[
    "*ksp*",
    "*kapt*",
    "*sqldelight*",
    "*apollo*",
    "*wire*",
    "*buildconfig*",
    "*buildkonfig*",
    "*safeargs*",
    "*moko*",
    "*cinterop*",
];
const GENERATED_PACKAGES: &[&str] = &["*.generated.*", "*.databinding.*", "*.resources.*", "kotlin.*", "kotlinx.*"];

pub const TERMS: &[Term] = &[
    Term::List("words of a build that writes Kotlin", GENERATORS),
    Term::List("Kotlin packages that a build or the platform supplies", GENERATED_PACKAGES),
];

struct Declarations<'a> {
    files: &'a Files,
    declared: Declared<'a>,
    java: Box<dyn Resolver + 'a>,
    has_generator: bool,
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let builds = packages.iter().filter(|package| package.ecosystem.extensions.contains(&"kt"));
    let mut words = builds.flat_map(|package| package.manifest.words.iter());
    Box::new(Declarations {
        files,
        declared: Declared::new(files, &["kt", "java"]),
        java: (java::RESOLUTION.prepare)(files, packages),
        has_generator: words.any(|word| fits_any(word, GENERATORS)),
    })
}

impl Declarations<'_> {
    /// The files of package `a.b` that declare `c`, for `a.b.c`.
    fn member(&self, module: &str) -> Option<Target> {
        let (package, name) = module.rsplit_once('.').unwrap_or(("", module));
        let declaring = self.declared.all(name)?;
        let is_in_package = |index: &usize| {
            self.files[*index].code.as_ref().is_some_and(|code| code.package.as_deref().unwrap_or_default() == package)
        };
        let found: Group = declaring.iter().copied().filter(is_in_package).collect();
        (!found.is_empty()).then_some(Target::Files(found))
    }
}

impl Resolver for Declarations<'_> {
    fn resolve(&self, file: usize, import: &Import) -> Target {
        if import.kind == ImportKind::Mention {
            return self.declared.find(file, &import.module).unwrap_or(Target::Unknown);
        }
        match self.member(&import.module).unwrap_or_else(|| self.java.resolve(file, import)) {
            Target::Missing if self.has_generator || fits_any(&import.module, GENERATED_PACKAGES) => Target::Unknown,
            target => target,
        }
    }

    fn neighbours(&self, file: usize) -> Option<Group> {
        self.declared.called_by(file)
    }

    fn shares_package(&self, file: usize) -> bool {
        self.java.shares_package(file)
    }

    fn is_undeclared(&self, file: usize) -> bool {
        self.java.is_undeclared(file)
    }

    /// A value in lower case is used without a trace.
    fn is_entry(&self, file: usize) -> bool {
        let Some(code) = &self.files[file].code else { return false };
        self.java.is_entry(file)
            || code.classes.is_empty() && code.functions.is_empty()
            || code
                .imports
                .iter()
                .any(|import| import.kind == ImportKind::Module && fits_any(&import.module, FRAMEWORKS))
    }
}
