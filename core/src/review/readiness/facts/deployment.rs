//! The files that deploy the project.

use super::deploy_faults;
use super::scope::Scope;
use crate::evidence::{Evidence, File, Role, roles};
use crate::review::readiness::Observation;
use crate::spelling::{has_word, is_one_of};
use crate::{Error, Snapshot, path};

/// In any letter case, and with `yaml` for `yml`.
const PLATFORM_FILES: &[&str] = &[
    "Procfile",
    "fly.toml",
    "render.yml",
    "railway.json",
    "railway.toml",
    "nixpacks.toml",
    "app.yml",
    "serverless.yml",
    "wrangler.toml",
    "wrangler.json",
    "wrangler.jsonc",
    "heroku.yml",
    "vercel.json",
    "netlify.toml",
    "firebase.json",
    "amplify.yml",
    "apprunner.yml",
    "appspec.yml",
    "cloudbuild.yml",
    "samconfig.toml",
    "cdk.json",
    "sst.config.ts",
    "Pulumi.yml",
    "Chart.yml",
    "kustomization.yml",
    "skaffold.yml",
    "deployment.yml",
    "ecosystem.config.js",
    "ecosystem.config.cjs",
    "Shuttle.toml",
    "Capfile",
    ".replit",
    "azure.yml",
    "captain-definition",
    "deploy.yml",
    "deploy.rb",
    "deploy.sh",
    "deploy.ps1",
];
const INFRASTRUCTURE_EXTENSIONS: &[&str] = &["tf", "bicep", "nomad", "service"];
const INFRASTRUCTURE_FOLDERS: &[&str] = &["k8s", "kubernetes", "helm", "deploy", "deployment", "terraform", "ansible"];
const RELEASE_WORDS: &[&str] =
    &["release", "releases", "publish", "deploy", "deployment", "goreleaser", "changeset", "cd"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Image,
    Composition,
    Other,
}

pub struct Deployment {
    pub files: Vec<String>,
    pub faults: Vec<Observation>,
    pub has_automated_release: bool,
}

impl Deployment {
    pub fn gather(snapshot: &Snapshot, evidence: &Evidence, scope: &Scope) -> Result<Self, Error> {
        let is_candidate = |file: &&File| {
            let is_named =
                kind_of(&file.path).is_some() || file.role == Role::Ci && has_word(path::name(&file.path), &["deploy"]);
            (is_named || is_yaml(&file.path) && file.role == Role::Configuration)
                && scope.holds(&file.path, file.role)
                && !file.path.starts_with(".devcontainer")
        };
        let candidates: Vec<&File> = evidence.files.iter().filter(is_candidate).collect();
        let faults = snapshot.read_texts(
            &candidates,
            |file| &file.path,
            |file, text| deploy_faults::check(file, text, &evidence.files),
        )?;
        let deploying: Vec<_> =
            candidates.iter().zip(faults).filter_map(|(file, faults)| Some((file, faults?))).collect();
        Ok(Self {
            files: deploying.iter().map(|(file, _)| file.path.clone()).collect(),
            faults: deploying.into_iter().flat_map(|(_, faults)| faults).collect(),
            has_automated_release: has_automated_release(evidence),
        })
    }
}

/// What kind of deploy file a path is, by its name alone.
pub fn kind_of(path: &str) -> Option<Kind> {
    let (name, extension) = (path::name(path), path::extension(path));
    let is_composition = is_yaml(name) && ["docker-compose", "compose."].iter().any(|start| name.starts_with(start));
    let is_infrastructure = INFRASTRUCTURE_EXTENSIONS.contains(&extension)
        || is_yaml(name) && path::folders(path).any(|folder| INFRASTRUCTURE_FOLDERS.contains(&folder));
    if roles::is_container_file(name) && !matches!(extension, "dockerignore" | "md" | "js" | "ts" | "py" | "rb" | "go")
    {
        Some(Kind::Image)
    } else if is_composition {
        Some(Kind::Composition)
    } else {
        (is_infrastructure || is_one_of(&spelling(name), PLATFORM_FILES)).then_some(Kind::Other)
    }
}

/// One spelling for the names that their tools take alike.
pub fn spelling(name: &str) -> String {
    name.to_ascii_lowercase().replace(".yaml", ".yml")
}

pub fn is_yaml(path: &str) -> bool {
    matches!(path::extension(path), "yml" | "yaml")
}

fn has_automated_release(evidence: &Evidence) -> bool {
    let is_named = |path: &str| has_word(path, RELEASE_WORDS);
    evidence.ci.pipelines.iter().any(|pipeline| is_named(&pipeline.file))
        || evidence
            .ci
            .runs
            .iter()
            .any(|run| run.words.iter().take(3).any(|word| !word.starts_with('-') && is_named(word)))
        || evidence.files.children("").any(|file| file.role != Role::Documentation && is_named(&file.path))
}
