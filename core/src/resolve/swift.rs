//! Swift: an import opens a whole module, and the names that a file then uses lead to other files.

use super::declared::Declared;
use super::{Group, Resolution, Resolver, Target, files_with};
use crate::collections::Set;
use crate::ecosystem::{Package, swift};
use crate::evidence::{Files, Packages, Role};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};

pub static RESOLUTION: Resolution = Resolution { extensions: &["swift"], since: Edition::V1_1, prepare };

const PLATFORM_MODULES: &[&str] = &[
    "_*",
    "*Kit",
    "*UI",
    "*Services",
    "*Support",
    "Accelerate",
    "Accessibility",
    "Android",
    "App*",
    "Audio*",
    "AV*",
    "Background*",
    "Bionic",
    "Carbon",
    "CFNetwork",
    "Charts",
    "Cocoa",
    "Combine",
    "CommonCrypto",
    "Compression",
    "Contacts",
    "Core*",
    "CreateML",
    "CRT",
    "Cxx*",
    "Darwin",
    "Device*",
    "Disk*",
    "Dispatch",
    "Distributed",
    "External*",
    "Family*",
    "File*",
    "Foundation*",
    "Game*",
    "Glibc",
    "Group*",
    "Image*",
    "Intents",
    "IO*",
    "JavaScriptCore",
    "LinkPresentation",
    "LocalAuthentication",
    "MachO",
    "Managed*",
    "Media*",
    "Messages",
    "Metal*",
    "ModelIO",
    "Multipeer*",
    "Musl",
    "NaturalLanguage",
    "Nearby*",
    "Network*",
    "ObjectiveC",
    "Observation",
    "OpenGL*",
    "os",
    "OSLog",
    "Package*",
    "Photos",
    "Quartz*",
    "QuickLook*",
    "RegexBuilder",
    "Screen*",
    "ScriptingBridge",
    "Security*",
    "ServiceManagement",
    "simd",
    "Social",
    "SoundAnalysis",
    "Spatial",
    "Speech",
    "SQLite3",
    "Swift",
    "SwiftData",
    "Symbols",
    "Synchronization",
    "System*",
    "TabularData",
    "Testing",
    "Translation",
    "ucrt",
    "UniformTypeIdentifiers",
    "UserNotifications",
    "Video*",
    "Virtualization",
    "Vision",
    "WASILibc",
    "Watch*",
    "WinSDK",
    "XC*",
    "Xcode*",
    "XPC",
    "zlib",
];

pub const TERMS: &[Term] = &[Term::List("modules of Swift's platforms", PLATFORM_MODULES)];

struct Modules<'a> {
    files: &'a Files,
    packages: &'a Packages,
    declared: Declared<'a>,
    /// The names of targets, and of the folders of source, as modules spell them.
    own: Set<String>,
    /// Something besides a package's manifest builds the code.
    has_other_build: bool,
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let source = files_with(files, &["swift", "c", "h", "m", "modulemap"]).filter(|(_, file)| file.role != Role::Test);
    let folders: Set<&str> = source.flat_map(|(_, file)| path::folders(&file.path)).collect();
    let targets = packages.of(&swift::ECOSYSTEM).iter().flat_map(|package| &package.manifest.programs);
    let is_other_build = |path: &str| {
        path::extension(path) == "pbxproj"
            || matches!(path::name(path), "Project.swift" | "project.yml" | "BUILD.bazel")
    };
    Box::new(Modules {
        files,
        packages,
        declared: Declared::new(files, &["swift"]),
        own: folders
            .into_iter()
            .chain(targets.map(String::as_str))
            .map(|name| name.replace(['-', ' ', '.'], "_"))
            .collect(),
        has_other_build: files.iter().any(|file| is_other_build(&file.path)),
    })
}

impl Modules<'_> {
    /// The package that builds a file, if its manifest tells all.
    fn plain_package(&self, file: usize) -> Option<&Package> {
        let package = self.packages.around(&self.files[file]).find(|package| package.file_name() == "Package.swift");
        package.filter(|package| !self.has_other_build && !package.manifest.has_computed_dependencies)
    }
}

impl Resolver for Modules<'_> {
    fn resolve(&self, file: usize, import: &Import) -> Target {
        let name = &*import.module;
        if import.kind == ImportKind::Mention {
            self.declared.find(file, name).unwrap_or(Target::Unknown)
        } else if fits_any(name, PLATFORM_MODULES) {
            Target::Standard
        } else if self.own.contains(name)
            || self.packages.around(&self.files[file]).any(|package| package.manifest.words.contains(name))
        {
            Target::Unknown
        } else if self.plain_package(file).is_some_and(|package| package.manifest.dependencies.is_empty()) {
            Target::Undeclared
        } else {
            Target::Stray
        }
    }

    fn neighbours(&self, file: usize) -> Option<Group> {
        self.declared.called_by(file)
    }

    fn shares_package(&self, file: usize) -> bool {
        self.files[file].imports().any(|import| match import.kind {
            ImportKind::Mention => &*import.module == "XCUIApplication",
            _ => self.own.contains(&*import.module) && !matches!(&*import.module, "Foundation" | "Testing" | "XCTest"),
        })
    }

    /// A file of extensions is used without a trace.
    fn is_entry(&self, file: usize) -> bool {
        self.files[file].code.as_ref().is_some_and(|code| code.classes.is_empty())
    }

    fn is_undeclared(&self, file: usize) -> bool {
        self.plain_package(file).is_some_and(|package| !swift::builds(package, &self.files[file].path))
    }
}
