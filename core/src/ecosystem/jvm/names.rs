//! The Java packages that well-known artifacts hold. An artifact's coordinates do not tell them.

use crate::ecosystem::{Dependency, Table, Usage, Use, listed_for};
use crate::rubric::Term;

/// Only libraries that do nothing until code calls them.
const JAVA_PACKAGES: Table = &[
    ("com.google.guava:guava", &["com.google.common"]),
    ("com.google.code.gson:gson", &["com.google.gson"]),
    ("com.google.zxing:*", &["com.google.zxing"]),
    ("com.opencsv:opencsv", &["com.opencsv"]),
    ("com.squareup.okhttp3:okhttp", &["okhttp3", "retrofit2"]),
    ("com.squareup.retrofit2:retrofit", &["retrofit2"]),
    ("commons-cli:commons-cli", &["org.apache.commons.cli"]),
    ("commons-codec:commons-codec", &["org.apache.commons.codec"]),
    ("commons-io:commons-io", &["org.apache.commons.io"]),
    ("info.picocli:picocli", &["picocli"]),
    ("io.vavr:vavr", &["io.vavr"]),
    ("joda-time:joda-time", &["org.joda.time"]),
    ("org.apache.commons:commons-collections4", &["org.apache.commons.collections4"]),
    ("org.apache.commons:commons-csv", &["org.apache.commons.csv"]),
    ("org.apache.commons:commons-lang3", &["org.apache.commons.lang3"]),
    ("org.apache.commons:commons-math3", &["org.apache.commons.math3"]),
    ("org.apache.commons:commons-text", &["org.apache.commons.text"]),
    ("org.apache.pdfbox:pdfbox", &["org.apache.pdfbox"]),
    ("org.apache.poi:*", &["org.apache.poi"]),
    ("org.json:json", &["org.json"]),
    ("org.jsoup:jsoup", &["org.jsoup"]),
    ("org.modelmapper:modelmapper", &["org.modelmapper"]),
];

/// The second are listed to raise the version that the first brings.
const COMPANIONS: Table = &[("org.apache.httpcomponents*", &["commons-codec:*"]), ("org.apache.poi:*", &["commons-*"])];

pub const TERMS: &[Term] = &[
    Term::Table("artifacts whose Java packages are known", JAVA_PACKAGES),
    Term::Table("artifacts, and those that they need", COMPANIONS),
];

pub(super) fn use_of(dependency: &Dependency, usage: &Usage<'_>) -> Use {
    let packages: Vec<&str> = listed_for(JAVA_PACKAGES, &dependency.key).collect();
    let group = dependency.key.split(':').next().unwrap_or_default();
    if packages.iter().any(|package| usage.imports(package) || usage.quotes(package))
        || packages.is_empty() && usage.imports(group)
        || usage.has_companion(&dependency.key, COMPANIONS)
    {
        Use::Used
    } else if packages.is_empty() || usage.has_unread_code {
        Use::Unknown
    } else {
        Use::Unused
    }
}
