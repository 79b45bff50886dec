//! What lies outside the code that is read: gateways that check callers, and frameworks whose routes are not known.

use super::Guard;
use crate::evidence::Evidence;
use crate::snapshot::text;
use crate::{Snapshot, path};

const MOST_SETTINGS_BYTES: u64 = 1 << 20;
const EDGE_FUNCTIONS: &str = "supabase/functions/";

/// The start of an import, and the framework's name.
const UNREAD_FRAMEWORKS: &[(&str, &str)] = &[
    ("@hapi/hapi", "hapi"),
    ("@adonisjs/core", "AdonisJS"),
    ("@apollo/server", "Apollo Server"),
    ("apollo-server", "Apollo Server"),
    ("graphql-yoga", "GraphQL Yoga"),
    ("firebase-functions", "Cloud Functions"),
    ("tornado.web", "Tornado"),
    ("pyramid.config", "Pyramid"),
    ("strawberry", "Strawberry"),
    ("graphene", "Graphene"),
    ("warp::", "warp"),
    ("io.ktor.server", "Ktor"),
    ("io.javalin", "Javalin"),
    ("io.vertx.ext.web", "Vert.x"),
    ("Vapor", "Vapor"),
    ("Slim\\Factory", "Slim"),
    ("FastEndpoints", "FastEndpoints"),
];

pub struct Gateways {
    /// The folders of the edge functions whose gateway is told not to ask for a token.
    unchecked: Vec<String>,
    /// The folders of applications in which a dependency guards every route until it is set up otherwise.
    secured: Vec<String>,
}

impl Gateways {
    pub fn read(snapshot: &Snapshot, evidence: &Evidence) -> Self {
        let settings =
            evidence.files.iter().filter(|file| file.path.ends_with("supabase/config.toml") && file.role.is_judged());
        let unchecked = settings.flat_map(|file| unchecked_functions(snapshot, &file.path).unwrap_or_default());
        let is_set_up = evidence
            .files
            .source()
            .any(|(_, code)| code.imports.iter().any(|import| import.module.ends_with("HttpSecurity")));
        let secured = evidence.packages.own().filter(|package| {
            !is_set_up
                && package
                    .manifest
                    .dependencies
                    .iter()
                    .any(|dependency| dependency.name.ends_with("spring-boot-starter-security"))
        });
        Self { unchecked: unchecked.collect(), secured: secured.map(|package| package.folder.clone()).collect() }
    }

    pub fn guard(&self, file: &str) -> Guard {
        let is_in =
            |folders: &[String]| folders.iter().any(|folder| folder.is_empty() || path::below(file, folder).is_some());
        match is_in(&self.secured) {
            true => Guard::Guarded,
            // The gateway asks for a token, but the public key of the project is one.
            false if file.contains(EDGE_FUNCTIONS) && !is_in(&self.unchecked) => Guard::Unknown,
            false => Guard::Open,
        }
    }
}

fn unchecked_functions(snapshot: &Snapshot, settings: &str) -> Option<Vec<String>> {
    let bytes = snapshot.source().read_one(settings, MOST_SETTINGS_BYTES)?;
    let table: toml::Table = text::decode(&bytes).parse().ok()?;
    let functions = table.get("functions")?.as_table()?.iter();
    let unchecked =
        functions.filter(|(_, function)| function.get("verify_jwt").and_then(toml::Value::as_bool) == Some(false));
    Some(unchecked.map(|(name, _)| format!("{}/functions/{name}", path::parent(settings))).collect())
}

pub fn unread(evidence: &Evidence) -> Vec<String> {
    let shipped = evidence.files.source().filter(|(file, _)| !file.is_aside);
    let imports = shipped.flat_map(|(_, code)| &code.imports).filter(|import| !import.is_in_test);
    let frameworks =
        imports.filter_map(|import| UNREAD_FRAMEWORKS.iter().find(|(start, _)| import.module.starts_with(start)));
    let names: std::collections::BTreeSet<_> = frameworks.map(|(_, name)| *name).collect();
    names.into_iter().map(|name| format!("those of {name} are not known")).collect()
}
