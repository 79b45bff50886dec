//! The JavaScript files that frameworks and tools start because of their names or places.

use crate::ecosystem::{Table, listed_for};
use crate::patterns::fits_any;
use crate::resolve::is_conventional;
use crate::rubric::Term;

const ANYWHERE: &[&str] = &[
    "*.d",
    "*.stories",
    "*.story",
    "*.config",
    "*.worker",
    "*.setup",
    "*.native",
    "*.ios",
    "*.android",
    "*.web",
    "*.browser",
    "knexfile",
    "plopfile",
    "ormconfig",
    "*migrations/*",
    "seeds/*",
    "seeders/*",
    "prisma/seed",
    "scripts/*",
    "bin/*",
    "public/*",
    "static/*",
    "assets/*",
    "functions/*",
    ".*/*",
    "javascript/*",
    "setupTests",
];
const AT_THE_TOP: &[&str] = &[
    "index",
    "main",
    "app",
    "App",
    "server",
    "worker",
    "sw",
    "service-worker",
    "entry*",
    "preload",
    "renderer",
    "background",
    "content-script",
    "content",
    "popup",
    "polyfills",
    "setupProxy",
];
const BY_FRAMEWORK: Table = &[
    ("next", &["pages/*", "page", "layout", "route", "loading", "*error", "not-found", "template", "default"]),
    ("next", &["sitemap", "robots", "manifest", "*icon", "*-image", "i18n/request", "mdx-components"]),
    ("next", &["middleware", "proxy", "instrumentation*", "forbidden", "unauthorized"]),
    ("nuxt", &["pages/*", "components/*", "composables/*", "layouts/*", "middleware/*", "plugins/*", "utils/*"]),
    ("nuxt", &["stores/*", "modules/*", "server/*", "error", "router.options"]),
    ("nitro*", &["routes/*", "api/*", "middleware/*", "plugins/*", "utils/*"]),
    ("unplugin-*", &["pages/*", "components/*", "composables/*", "layouts/*"]),
    ("vite-plugin-pages", &["pages/*"]),
    ("vike", &["+*"]),
    ("react-email", &["emails/*"]),
    ("astro", &["pages/*", "middleware", "middleware/*", "actions/*", "content/*"]),
    ("gatsby", &["pages/*", "gatsby-*", "templates/*"]),
    ("@docusaurus/core", &["pages/*", "theme/*", "sidebars"]),
    ("@sveltejs/kit", &["+*", "hooks*", "params/*"]),
    ("@remix-run/*", &["root", "routes", "routes/*"]),
    ("@react-router/*", &["root", "routes", "routes/*"]),
    ("@angular/core", &["environments/*"]),
    ("expo-router", &["app/*"]),
    ("ember-*", &["app/*", "addon*/*", "config/*", "mirage/*", "lib/*", "server/*", "ember-cli-build"]),
    ("@strapi/*", &["api/*", "config/*"]),
    ("convex", &["convex/*"]),
    ("@tanstack/*-router", &["router", "routes/*"]),
    ("@solidjs/start", &["routes/*"]),
    ("@builder.io/*", &["root", "routes/*"]),
    ("@oclif/*", &["commands/*", "hooks/*"]),
    ("typeorm", &["*entity", "entit*/*"]),
    ("sequelize", &["models/*"]),
    ("wxt", &["entrypoints/*"]),
    ("@11ty/eleventy", &["_data/*", "_includes/*", "*.11ty", "*.11tydata"]),
    ("hardhat", &["deploy/*", "ignition/*"]),
    ("@medusajs/*", &["api/*", "admin/*", "jobs/*", "links/*", "modules/*", "subscribers/*"]),
    ("@adonisjs/core", &["config/*", "start/*", "commands/*", "database/*"]),
    ("sails", &["api/*", "config/*"]),
    ("egg", &["app/*", "config/*"]),
    ("quasar", &["boot/*", "router/*", "stores/*"]),
    ("plasmo", &["contents/*", "background/*", "tabs/*", "options", "sidepanel"]),
];

pub const TERMS: &[Term] = &[
    Term::List("JavaScript entry points in any folder", ANYWHERE),
    Term::List("JavaScript entry points at the top of a package or its `src`, besides its `api` folder", AT_THE_TOP),
    Term::Table("frameworks, and the files that they load", BY_FRAMEWORK),
];

/// The patterns of the files that a dependency loads.
pub fn loaded_by(dependency: &str) -> impl Iterator<Item = &'static str> {
    listed_for(BY_FRAMEWORK, dependency)
}

/// `path` is seen from the package's folder.
pub fn is_entry(path: &str, loaded: &[&str]) -> bool {
    let top = path.trim_start_matches("src/");
    is_conventional(path, ANYWHERE)
        || is_conventional(path, loaded)
        || path.starts_with("api/")
        || !top.contains('/') && fits_any(crate::path::stem(top), AT_THE_TOP)
}
