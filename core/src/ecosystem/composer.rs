//! Composer: `composer.json` and its lock.

use super::{
    Dependency, Ecosystem, LabelKind, Lock, Manifest, Package, Pin, Purpose, Scope, Table, Usage, Use, Wire, Words,
    listed_for, version,
};
use crate::automation::shell;
use crate::collections::Set;
use crate::data::{self, Malformed, Node};
use crate::evidence::Files;
use crate::path;
use crate::rubric::{Edition, Term};

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "Composer",
    since: Edition::V1_1,
    manifests: &["composer.json"],
    lockfiles: &["composer.lock"],
    extensions: &["php", "phpt"],
    is_inherited: true,
    read_manifest,
    read_lock,
    complete,
    use_of,
};

/// Only libraries that do nothing until code calls them.
const NAMESPACES: Table = &[
    ("brick/math", &["Brick\\Math"]),
    ("dompdf/dompdf", &["Dompdf"]),
    ("erusev/parsedown", &["Parsedown"]),
    ("firebase/php-jwt", &["Firebase\\JWT"]),
    ("guzzlehttp/guzzle", &["GuzzleHttp"]),
    ("league/commonmark", &["League\\CommonMark"]),
    ("league/csv", &["League\\Csv"]),
    ("monolog/monolog", &["Monolog"]),
    ("nesbot/carbon", &["Carbon"]),
    ("phpmailer/phpmailer", &["PHPMailer"]),
    ("phpoffice/phpspreadsheet", &["PhpOffice\\PhpSpreadsheet"]),
    ("ramsey/uuid", &["Ramsey\\Uuid"]),
    ("respect/validation", &["Respect\\Validation"]),
    ("stripe/stripe-php", &["Stripe"]),
    ("symfony/console", &["Symfony\\Component\\Console"]),
    ("symfony/finder", &["Symfony\\Component\\Finder"]),
    ("symfony/process", &["Symfony\\Component\\Process"]),
    ("symfony/yaml", &["Symfony\\Component\\Yaml"]),
    ("twig/twig", &["Twig"]),
    ("vlucas/phpdotenv", &["Dotenv"]),
    ("webmozart/assert", &["Webmozart\\Assert"]),
];
const COMPANIONS: Table = &[
    (
        "laravel*",
        &["guzzlehttp/*", "monolog/*", "nesbot/*", "ramsey/*", "league/*", "symfony/*", "vlucas/*", "stripe/*"],
    ),
    ("illuminate/*", &["guzzlehttp/*", "monolog/*", "nesbot/*", "ramsey/*", "league/*", "symfony/*", "vlucas/*"]),
    ("symfony/framework-bundle", &["symfony/*", "twig/*", "league/*", "monolog/*"]),
    ("*http*", &["guzzlehttp/*"]),
    ("*client*", &["guzzlehttp/*"]),
    ("*twig*", &["twig/*"]),
];
const APPLICATION_FILES: &[&str] = &["artisan", "public/index.php", "web/index.php"];

/// A framework's generator lists these for every package. They stay empty until needed, and so are not committed.
const RESERVED_FOLDERS: &[&str] = &["database/factories", "database/seeders", "database/seeds"];
const RESERVED_NAMESPACE: &str = "\\Tests\\";

pub const WIRING_TERMS: &[Term] = &[
    Term::List("autoloaded folders that are only reserved", RESERVED_FOLDERS),
    Term::List("ending of a namespace that is only reserved", &[RESERVED_NAMESPACE]),
];
pub const USE_TERMS: &[Term] = &[
    Term::Table("Composer packages whose namespaces are known", NAMESPACES),
    Term::Table("Composer packages that use others without being asked", COMPANIONS),
];
pub const TERMS: &[Term] = &[Term::List("files that make a Composer package an application", APPLICATION_FILES)];

fn read_manifest(_path: &str, text: &str) -> Result<Manifest, Malformed> {
    let root = data::json(text)?;
    let is_application = root["type"].text().map_or(root["name"].is_null(), |kind| kind == "project");
    let required =
        [("require", Scope::Runtime), ("require-dev", Scope::Development)].into_iter().flat_map(|(key, scope)| {
            // The language and its extensions have no vendor.
            root[key]
                .entries()
                .filter(|(name, _)| name.contains('/'))
                .map(move |(name, node)| dependency(name, node, scope))
        });
    let mut manifest = Manifest {
        name: root["name"].text().map(str::to_owned),
        purpose: if is_application { Purpose::Application } else { Purpose::Library },
        is_listed: ["keywords", "support"].iter().any(|field| !root[field].is_null()),
        dependencies: required.collect(),
        wires: wires(&root),
        dependency_folder: root["config"]["vendor-dir"].text().map(str::to_owned),
        programs: root["bin"].texts().map(|program| path::name(program).to_owned()).collect(),
        words: Words::of_nodes([&root["scripts"], &root["extra"]].into_iter()),
        ..Manifest::default()
    };
    manifest.label(LabelKind::Description, &root["description"]);
    manifest.label(LabelKind::Author, &root["authors"]);
    Ok(Manifest { details: root, ..manifest })
}

fn dependency(name: &str, node: &Node, scope: Scope) -> Dependency {
    let written = node.text().unwrap_or_default();
    let is_exact = version::is_whole(written.trim_start_matches('=')) || written.contains('#');
    // Here `~1.2` admits 1.9, which other package managers' ranges do not.
    let requirement = if written.contains('~') { "" } else { written };
    Dependency {
        key: name.to_ascii_lowercase(),
        ..Dependency::new(name, node.line, scope, requirement, Pin::exact_if(is_exact))
    }
}

fn wires(root: &Node) -> Vec<Wire> {
    let autoload = &root["autoload"];
    let folders = ["psr-4", "psr-0"]
        .into_iter()
        .flat_map(|key| autoload[key].entries())
        .filter(|(namespace, _)| !namespace.ends_with(RESERVED_NAMESPACE))
        .map(|(_, paths)| ("autoloaded folder", paths));
    let lists = folders.chain([
        ("autoloaded file", &autoload["files"]),
        ("autoloaded path", &autoload["classmap"]),
        ("binary", &root["bin"]),
    ]);
    let paths = lists.flat_map(|(noun, paths)| {
        paths.items().iter().filter_map(move |path| Some(Wire::unsettled(noun, path.line, path.text()?)))
    });
    let scripts = root["scripts"].entries().flat_map(|(_, script)| script.items()).flat_map(script_files);
    let is_own = |wire: &Wire| {
        !wire.written.contains(['*', '$'])
            && !wire.written.starts_with('/')
            && !wire.written.contains("vendor/")
            && !RESERVED_FOLDERS.contains(&wire.written.trim_end_matches('/'))
    };
    paths.chain(scripts).filter(|wire| is_own(wire) && !wire.written.trim_matches(['.', '/']).is_empty()).collect()
}

fn script_files(script: &Node) -> Vec<Wire> {
    let commands = shell::commands(script.text().unwrap_or_default());
    let files = commands.first().into_iter().filter_map(|command| {
        let is_interpreted = matches!(command.program(), "php" | "@php" | "sh" | "bash");
        command
            .words
            .get(usize::from(is_interpreted))
            .filter(|file| matches!(path::extension(file), "php" | "sh") && !file.starts_with('-'))
    });
    files.map(|file| Wire::unsettled("script file", script.line, file)).collect()
}

fn read_lock(_path: &str, text: &str) -> Result<Lock, Malformed> {
    let (root, mut lock) = (data::json(text)?, Lock::new("Composer", "composer.json"));
    for package in ["packages", "packages-dev"].into_iter().flat_map(|key| root[key].items()) {
        let field = |key| package[key].text().unwrap_or_default();
        lock.hold(&field("name").to_ascii_lowercase(), field("version"));
        let stands_for = package["replace"].entries().chain(package["provide"].entries());
        stands_for.for_each(|(name, _)| lock.hold(&name.to_ascii_lowercase(), "any"));
    }
    Ok(lock)
}

fn complete(packages: &mut [Package], files: &Files) {
    let own: Set<String> = packages.iter().filter_map(|package| package.manifest.name.clone()).collect();
    for package in packages {
        package.settle_wires(files, |wire| vec![wire.written.clone()]);
        let is_served = APPLICATION_FILES.iter().any(|file| package.has(file, files));
        if is_served && package.manifest.details["type"].is_null() {
            package.manifest.purpose = Purpose::Application;
        }
        for dependency in package.manifest.dependencies.iter_mut().filter(|dependency| own.contains(&dependency.key)) {
            dependency.pin = Pin::Local;
        }
    }
}

/// Where the package would look for a class, less the extension.
pub fn autoloaded_paths(package: &Package, class: &str) -> Vec<String> {
    let details = &package.manifest.details;
    let prefixes = ["autoload", "autoload-dev"].into_iter().flat_map(|key| details[key]["psr-4"].entries());
    let rests = prefixes
        .filter(|(prefix, _)| !prefix.is_empty())
        .filter_map(|(prefix, folders)| Some((class.strip_prefix(prefix)?, folders)));
    rests
        .flat_map(|(rest, folders)| {
            folders.texts().filter_map(move |folder| package.path_of(&format!("{folder}/{}", rest.replace('\\', "/"))))
        })
        .collect()
}

/// Whether a dependency may share this first part of a namespace with the package.
pub fn takes_from_vendor(package: &Package, namespace: &str) -> bool {
    let own_vendor = package.manifest.name.as_deref().and_then(|name| name.split('/').next());
    let mut vendors = package.manifest.dependencies.iter().filter_map(|dependency| dependency.key.split('/').next());
    namespace != "App"
        && vendors.any(|vendor| {
            Some(vendor) == own_vendor || vendor.replace('-', "").starts_with(&namespace.to_ascii_lowercase())
        })
}

fn use_of(dependency: &Dependency, usage: &Usage<'_>) -> Use {
    let mut namespaces = listed_for(NAMESPACES, &dependency.key).peekable();
    if namespaces.peek().is_none() {
        return Use::Unknown;
    }
    let names =
        || usage.modules.iter().map(String::as_str).chain(usage.strings.iter().chain(usage.words.iter()).copied());
    let is_named = namespaces.any(|namespace| names().any(|name| name.trim_start_matches('\\').starts_with(namespace)));
    Use::used_if(is_named || usage.has_companion(&dependency.key, COMPANIONS))
}
