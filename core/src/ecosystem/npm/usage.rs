//! When a JavaScript package counts as used.

use crate::collections::Set;
use crate::ecosystem::{Dependency, Package, Pin, Table, Usage, Use, listed_for};
use crate::language::PROCESS_STARTERS;
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::Term;

const LOADED_BY_OTHERS: &[&str] = &[
    "@types/*",
    "tslib",
    "typescript",
    "@babel/runtime*",
    "@swc/helpers",
    "@oxc-project/runtime",
    "core-js*",
    "regenerator-runtime",
    "reflect-metadata",
    "*polyfill*",
    "zone.js",
    "bufferutil",
    "utf-8-validate",
    "fsevents",
    "encoding",
    "*-linux-*",
    "*-darwin-*",
    "*-win32-*",
    "*/linux-*",
    "*/darwin-*",
    "*/win32-*",
    "@iconify-json/*",
    "@iconify/json",
    "systemjs",
    "caniuse-lite",
    "node-addon-api",
    "nan",
    "node-gyp*",
    "pg",
    "pg-hstore",
    "pg-native",
    "mysql",
    "mysql2",
    "mariadb",
    "sqlite3",
    "better-sqlite3",
    "mssql",
    "tedious",
    "oracledb",
    "@libsql/client",
];
const COMPANIONS: Table = &[
    ("typeorm", &["mongodb"]),
    ("drizzle-*", &["postgres"]),
    ("prisma", &["@prisma/client"]),
    ("@prisma/client", &["prisma"]),
    ("next", &["react", "react-dom", "sharp", "sass", "critters", "@mdx-js/*", "@next/swc-*"]),
    ("react-dom", &["react"]),
    ("react", &["react-dom"]),
    (
        "react-native",
        &["react", "react-native-screens", "react-native-safe-area-context", "react-native-gesture-handler"],
    ),
    ("react-native", &["react-native-reanimated", "react-native-worklets", "react-native-web", "react-native-svg"]),
    (
        "expo",
        &["react", "react-native", "expo-constants", "expo-linking", "expo-font", "expo-system-ui", "expo-dev-client"],
    ),
    ("expo", &["expo-splash-screen", "expo-updates", "@expo/metro-runtime"]),
    ("@capacitor/*", &["@capacitor/*"]),
    ("nuxt", &["vue", "vue-router", "pinia", "@vueuse/*", "@nuxt/devtools", "unimport", "@intlify/*"]),
    ("@sveltejs/*", &["svelte"]),
    ("astro", &["sharp"]),
    ("@astrojs/*", &["react", "react-dom", "vue", "svelte", "preact", "solid-js", "@astrojs/check"]),
    ("@docusaurus/core", &["@docusaurus/*", "@mdx-js/react", "react", "react-dom"]),
    ("ember-*", &["ember-*"]),
    ("gatsby", &["react", "react-dom"]),
    ("@angular/core", &["@angular/*", "rxjs"]),
    ("@nestjs/core", &["@nestjs/platform-*", "rxjs", "class-transformer", "class-validator", "swagger-ui-express"]),
    ("@nestjs/passport", &["passport"]),
    ("@remix-run/*", &["isbot", "@remix-run/*"]),
    ("@react-router/*", &["isbot", "@react-router/*"]),
    ("@mui/*", &["@emotion/react", "@emotion/styled"]),
    ("@chakra-ui/*", &["@emotion/react", "@emotion/styled", "framer-motion"]),
    ("@emotion/styled", &["@emotion/react"]),
    ("@apollo/*", &["graphql"]),
    ("*graphql*", &["graphql"]),
    ("bootstrap", &["@popperjs/core", "popper.js", "jquery"]),
    ("react-chartjs-2", &["chart.js"]),
    ("react-leaflet", &["leaflet"]),
    ("@react-three/*", &["three"]),
    ("react-i18next", &["i18next"]),
    ("@fortawesome/*", &["@fortawesome/fontawesome-svg-core"]),
    ("@tiptap/*", &["@tiptap/pm", "@tiptap/core"]),
    ("@opentelemetry/*", &["@opentelemetry/api"]),
    ("@modelcontextprotocol/sdk", &["zod"]),
    ("recharts", &["react-is"]),
    ("@tailwindcss/*", &["tailwindcss"]),
    ("tailwindcss", &["postcss", "autoprefixer"]),
    ("autoprefixer", &["postcss"]),
    ("*pino*", &["pino-pretty", "pino-http"]),
    ("*-views", &["ejs", "pug", "handlebars", "nunjucks"]),
    ("@fastify/view", &["ejs", "pug", "handlebars", "nunjucks"]),
    ("express", &["ejs", "pug", "hbs", "jade"]),
    ("lunr-languages", &["@node-rs/jieba", "nodejieba"]),
    ("pug", &["jstransformer-*"]),
    // Hosts that load every installed package whose name has their prefix.
    ("hexo", &["hexo-*", "@*/hexo-*"]),
    ("karma", &["karma-*"]),
    ("gulp-load-plugins", &["gulp-*"]),
    ("*-grunt*", &["grunt-*"]),
    ("homebridge", &["homebridge-*", "@*/homebridge-*"]),
    ("node-red", &["*node-red-*"]),
    ("n8n", &["*n8n-nodes-*"]),
    ("sails", &["*sails-hook-*"]),
    ("directus", &["*directus-extension-*"]),
    ("@strapi/strapi", &["@strapi/plugin-*", "*strapi-plugin-*"]),
    ("@vue/cli-service", &["@vue/cli-plugin-*", "*vue-cli-plugin-*"]),
    ("parcel*", &["@parcel/*", "parcel-plugin-*"]),
    ("cordova*", &["cordova-*"]),
    ("yo", &["generator-*"]),
];
const BROUGHT: Table = &[
    ("nuxt", &["vue", "vue-router", "h3", "nitropack", "ofetch", "@unhead/vue", "@nuxt/kit", "@nuxt/schema"]),
    ("vitepress", &["vue", "vite"]),
    ("astro", &["vite"]),
    ("expo", &["@expo/vector-icons", "expo-modules-core"]),
    ("react-scripts", &["jest"]),
    ("@angular/cli", &["@angular-devkit/core", "@angular-devkit/schematics", "@schematics/angular"]),
    ("@nestjs/platform-express", &["express", "multer"]),
    ("@nestjs/platform-fastify", &["fastify"]),
    ("@nestjs/platform-socket.io", &["socket.io"]),
    ("@playwright/test", &["playwright"]),
];
const SIGNS: Table = &[
    ("*sass*", &["scss", "sass"]),
    ("less", &["less"]),
    ("stylus", &["styl"]),
    ("react", &["jsx", "tsx"]),
    ("preact", &["jsx", "tsx"]),
    ("vue", &["vue"]),
    ("svelte", &["svelte"]),
    ("astro", &["astro"]),
    ("ejs", &["ejs"]),
    ("pug", &["pug"]),
    ("tailwindcss", &["@tailwind"]),
    ("npm-run-all*", &["run-s", "run-p", "npm-run-all"]),
    ("pm2", &["pm2-runtime"]),
    ("@angular/cli", &["ng"]),
    ("@playwright/test", &["playwright"]),
    ("@changesets/cli", &["changeset"]),
    ("@biomejs/biome", &["biome"]),
    ("@11ty/eleventy", &["eleventy"]),
    ("@vercel/ncc", &["ncc"]),
    ("react-email", &["email"]),
    ("@vue/cli-service", &["vue-cli-service"]),
    ("@nestjs/cli", &["nest"]),
    ("firebase-tools", &["firebase"]),
];
const PLUGIN_MARKS: &[&str] = &["plugin-", "preset-", "config-", "theme-", "transform-", "resolver-"];

pub const TERMS: &[Term] = &[
    Term::List("types, helpers, polyfills, drivers and native builds that need no import", LOADED_BY_OTHERS),
    Term::Table("packages, and the peers that they load", COMPANIONS),
    Term::Table("frameworks, and the packages that they bring along", BROUGHT),
    Term::Table("packages, and the commands and extensions that show their use", SIGNS),
    Term::List("modules through which code may run a package's program by name", PROCESS_STARTERS),
    Term::List("marks after which a plug-in's short name stands", PLUGIN_MARKS),
];

pub fn use_of(dependency: &Dependency, usage: &Usage<'_>) -> Use {
    let name = dependency.name.as_str();
    // A plain word in a string is likelier to be text than a plug-in's name.
    let is_plugin_name = name.contains(['-', '/', '.']) && usage.quotes(name);
    let imported = usage.spellings(|| {
        let paths = usage.strings.iter().filter(|string| string.contains("node_modules/"));
        usage.specifiers.iter().chain(paths).map(|specifier| imported_package(specifier).to_owned())
    });
    // The repository's own settings and pipelines name each of its members, whoever uses it.
    let is_configured = if dependency.pin == Pin::Local { usage.words.contains(name) } else { usage.configures(name) };
    // A copy's folder may drop an ending, as `plot` does for `plot.js`.
    let is_served =
        usage.assets.contains(name) || name.split_once('.').is_some_and(|(stem, _)| usage.assets.contains(stem));
    let is_used = imported.contains(name)
        || is_configured
        || is_plugin_name
        || is_served
        || short_name(name).is_some_and(|short| usage.configures(short))
        || fits_any(name, LOADED_BY_OTHERS)
        || usage.has_sign(dependency, SIGNS)
        || usage.has_companion(name, COMPANIONS)
        || usage.is_needed_by_another(name)
        || usage.serves_generated_code(name);
    let may_be_run = || {
        let mut commands = [name, path::name(name)].into_iter().chain(short_name(name));
        PROCESS_STARTERS.iter().any(|starter| usage.specifiers.contains(starter))
            && (commands.any(|command| usage.strings.contains(command))
                || listed_for(SIGNS, name).any(|command| usage.strings.contains(command)))
    };
    // The declarations that a build writes may import a sibling's types where no source does.
    let may_be_inferred = dependency.pin == Pin::Local && name.ends_with("types");
    if !is_used
        && (may_be_inferred
            || may_be_run()
            || may_be_worked_out(name, usage)
            || may_supply_command(name, usage)
            || may_be_peer(name, usage))
    {
        Use::Unknown
    } else {
        Use::used_if(is_used)
    }
}

/// Code holds the start of its name, up to the end of a scope or of a later word, and adds the rest as it runs.
fn may_be_worked_out(name: &str, usage: &Usage<'_>) -> bool {
    let starts = name.match_indices(['/', '-']).map(|(at, _)| &name[..=at]);
    starts.skip(usize::from(!name.starts_with('@'))).any(|start| usage.strings.contains(start))
}

/// A script runs a command that is named as the package's scope is, and no package of that name is declared.
fn may_supply_command(name: &str, usage: &Usage<'_>) -> bool {
    let Some((scope, _)) = name.strip_prefix('@').and_then(|name| name.split_once('/')) else { return false };
    let mut scripts = usage.package.manifest.details["scripts"].entries().filter_map(|(_, script)| script.text());
    usage.words.contains(scope)
        && !usage.declared.contains(scope)
        && scripts.any(|script| script.split(' ').any(|word| word == scope))
}

/// It is declared as a peer too. Or no lockfile lists peers, and a plug-in or an imported wrapper is named after it.
fn may_be_peer(name: &str, usage: &Usage<'_>) -> bool {
    let peers = usage.likely_peers.get_or_init(|| {
        let Package { manifest, lockfiles, .. } = usage.package;
        let mut peers: Set<&str> = manifest.details["peerDependencies"].entries().map(|(peer, _)| peer).collect();
        if lockfiles.iter().filter_map(|lockfile| lockfile.lock()).all(|lock| lock.peer_of.is_empty()) {
            for other in manifest.runtime_dependencies().map(|other| other.name.as_str()) {
                peers.extend(PLUGIN_MARKS.iter().filter_map(|mark| Some(other.split_once(mark)?.1)));
                peers.extend(other.split_once(['/', '-']).filter(|_| usage.imports(other)).map(|(_, wrapped)| wrapped));
            }
        }
        peers
    });
    peers.contains(name) || peers.contains(path::name(name))
}

fn imported_package(specifier: &str) -> &str {
    super::package_name(specifier.rsplit("node_modules/").next().unwrap_or(specifier).trim_start_matches('~'))
}

/// The packages that a framework brings along for its users to import.
pub fn companions(package: &str) -> impl Iterator<Item = &'static str> {
    listed_for(BROUGHT, package)
}

/// `react` for `eslint-plugin-react`, and `sequelize` for `sequelize-cli`, as settings and scripts name them.
fn short_name(name: &str) -> Option<&str> {
    let after_mark = PLUGIN_MARKS.iter().find_map(|mark| Some(name.split_once(mark)?.1));
    let scope = name.split_once("/eslint-").map(|(scope, _)| scope);
    let command = name.strip_suffix("-cli").or(name.strip_suffix("/cli")).or(name.strip_suffix("/core"));
    after_mark.or(command.map(|command| command.trim_start_matches('@'))).or(scope)
}
