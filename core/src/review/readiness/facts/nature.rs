//! Whether the project is deployed or installed, and what kind of interface it has.

use serde::Serialize;

use super::guide::Guide;
use super::scope::Scope;
use super::signs::{ARGUMENT_PARSER, ARGUMENTS, NATIVE_INTERFACE, SERVER, WEB_FRAMEWORK};
use super::survey::Survey;
use crate::collections::Set;
use crate::ecosystem::{Package, Purpose};
use crate::evidence::routes::Routes;
use crate::evidence::{Evidence, File};
use crate::path;

/// In these languages nothing runs without a `main`.
const NEED_A_MAIN: &[&str] = &["java", "kt", "go", "rs", "c", "swift"];
const ENTRY_NAMES: &[&str] = &["main", "__main__", "app", "server", "cli"];
const LEAST_PAGES_BESIDE_AN_API: usize = 3;
/// With more files than this for each that draws an interface, the interface is a side matter.
const MOST_FILES_FOR_EACH_OF_AN_INTERFACE: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Nature {
    Application,
    Library,
    /// A command that users install from a registry. Like a library, it has nothing to deploy.
    PublishedCommand,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Interface {
    Page,
    CommandLine,
    Api,
    Library,
}

impl Nature {
    /// What it is, unless it is an application.
    pub fn undeployed_noun(self) -> Option<&'static str> {
        match self {
            Self::Application => None,
            Self::Library => Some("a library"),
            Self::PublishedCommand => Some("a published command"),
        }
    }

    pub fn is_deployed(self) -> bool {
        self == Self::Application
    }
}

pub struct Portrait<'a> {
    pub evidence: &'a Evidence,
    pub scope: &'a Scope,
    pub survey: &'a Survey,
    pub guide: &'a Guide,
    pub routes: &'a Routes,
    pub is_released: bool,
}

impl Portrait<'_> {
    pub fn nature(&self) -> Nature {
        let is_published = self.guide.is_published || self.packages().any(|package| package.manifest.is_listed);
        let is_only_a_command = self.packages().all(|package| package.manifest.is_only_a_command);
        let is_library = self.is_mostly_library() && !is_only_a_command;
        let is_command = self.interface(Nature::Application) == Some(Interface::CommandLine)
            && self.takes_arguments()
            && !self.serves();
        match (is_library, is_published) {
            (true, true) if self.guide.shows_only_commands && !self.serves() => Nature::PublishedCommand,
            (true, _) if is_published || !self.serves() && (self.is_released || !self.has_entry()) => Nature::Library,
            (false, true) if is_command => Nature::PublishedCommand,
            (false, _) if self.cannot_run() => Nature::Library,
            _ => Nature::Application,
        }
    }

    /// `None` for an interface that a native toolkit draws.
    pub fn interface(&self, nature: Nature) -> Option<Interface> {
        let (takes_arguments, has_routes) = (self.takes_arguments(), !self.routes.list.is_empty());
        let least_pages = match (takes_arguments, has_routes) {
            (true, _) => LEAST_PAGES_BESIDE_AN_API.max(self.scope.source.len() / MOST_FILES_FOR_EACH_OF_AN_INTERFACE),
            (false, true) => LEAST_PAGES_BESIDE_AN_API,
            (false, false) => 1,
        };
        // A command may serve a route or two, to finish a login.
        let is_api = if takes_arguments {
            has_routes && (self.serves() || !self.guide.is_published)
        } else {
            has_routes || self.serves()
        };
        match nature {
            Nature::Library => Some(Interface::Library),
            Nature::Application if self.is_native() => None,
            Nature::Application if self.survey.pages.len() >= least_pages => Some(Interface::Page),
            Nature::Application if is_api => Some(Interface::Api),
            Nature::Application | Nature::PublishedCommand => Some(Interface::CommandLine),
        }
    }

    fn takes_arguments(&self) -> bool {
        self.survey.has(&ARGUMENT_PARSER) || self.survey.has(&ARGUMENTS)
    }

    /// Its interface is drawn by a toolkit, and is none of the kinds that are measured.
    fn is_native(&self) -> bool {
        let drawing = self.survey.places(&NATIVE_INTERFACE).count();
        drawing > 0 && drawing * MOST_FILES_FOR_EACH_OF_AN_INTERFACE >= self.scope.source.len()
    }

    fn packages(&self) -> impl Iterator<Item = &Package> {
        self.evidence.packages.own().filter(|package| !package.is_tooling)
    }

    fn programs(&self) -> impl Iterator<Item = &File> {
        self.scope.code(&self.evidence.files).filter(|(_, code)| code.is_program).map(|(file, _)| file)
    }

    /// Most of the shipped files belong to projects that can be published and have nothing to deploy.
    fn is_mostly_library(&self) -> bool {
        let projects = self.evidence.packages.projects();
        let libraries = projects.iter().filter(|project| project.is_library()).flat_map(|project| &project.packages);
        let libraries: Set<&str> = libraries.map(|package| package.path.as_str()).collect();
        let homes = self.scope.source.iter().filter_map(|&index| {
            self.evidence.packages.around(&self.evidence.files[index]).next().filter(|package| !package.is_tooling)
        });
        let (inside, outside): (Vec<_>, Vec<_>) = homes.partition(|package| libraries.contains(package.path.as_str()));
        !libraries.is_empty() && inside.len() >= outside.len()
    }

    /// It starts a server, and does not just offer the means to.
    fn serves(&self) -> bool {
        self.survey.places(&SERVER).any(|(index, _)| {
            let is_program = self.evidence.files[index].code.as_ref().is_some_and(|code| code.is_program);
            is_program || self.survey.is_in(&WEB_FRAMEWORK, index)
        })
    }

    /// It installs a command, or has a program under a name that people start.
    fn has_entry(&self) -> bool {
        let is_entry = |file: &File| ENTRY_NAMES.contains(&path::stem(&file.path)) && !file.is_written_in(NEED_A_MAIN);
        let installs_command = self.packages().any(|package| !package.manifest.programs.is_empty());
        installs_command && !self.lacks_a_main() || self.programs().any(is_entry)
    }

    fn lacks_a_main(&self) -> bool {
        let mut source = self.scope.source.iter().map(|&index| &self.evidence.files[index]);
        !self.scope.source.is_empty()
            && source
                .all(|file| file.code.as_ref().is_some_and(|code| !code.is_program) && file.is_written_in(NEED_A_MAIN))
    }

    /// Whatever its manifest leaves unsaid, nothing in it could be started.
    fn cannot_run(&self) -> bool {
        self.lacks_a_main()
            && self.packages().all(|package| package.manifest.purpose != Purpose::Application)
            && self.routes.list.is_empty()
            && !self.survey.has(&NATIVE_INTERFACE)
    }
}
