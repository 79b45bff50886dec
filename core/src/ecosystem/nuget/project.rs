//! The XML that MSBuild and NuGet read: projects, shared settings, `packages.config` and the newer solutions.

use roxmltree::Node as Element;

use crate::collections::Set;
use crate::data::{Malformed, Node, Value, xml_document};
use crate::ecosystem::{Dependency, Label, LabelKind, Manifest, Purpose, Scope, Wire, Words};
use crate::path;
use crate::snapshot::text::Lines;
use crate::spelling::is_one_of;

/// Among a manifest's words: it compiles files from outside its folder.
pub const LINKS_FILES: &str = "links-files";
/// Among a manifest's words: it takes in a test framework, or something that may hold one.
pub const MAY_TEST: &str = "may-test";

pub const FRAMEWORK_PARTS: &[&str] = &["test", "unit", "spec", "fixie", "reqnroll", "bdd", "$"];
const APPLICATION_KITS: &[&str] = &[".Web", ".Worker", ".BlazorWebAssembly", "Godot", "Aspire"];
const TEST_PACKAGES: &[&str] =
    &["Microsoft.NET.Test.Sdk", "xunit", "xunit.v3", "NUnit", "MSTest", "MSTest.TestFramework", "TUnit"];

pub fn read(path: &str, text: &str) -> Result<Manifest, Malformed> {
    let document = xml_document(text.trim_end(), false)?;
    let mut reader = Reader { path, lines: Lines::new(text), manifest: Manifest::default(), versions: Vec::new() };
    let root = document.root_element();
    root.descendants().filter(Element::is_element).for_each(|element| reader.take(element));
    Ok(reader.finish(root))
}

struct Reader<'a> {
    path: &'a str,
    lines: Lines,
    manifest: Manifest,
    /// The versions that it sets for the projects below it.
    versions: Vec<(String, Node)>,
}

/// A setting is an attribute or a child, in any letter case.
fn setting<'a>(element: Element<'a, '_>, name: &str) -> Option<&'a str> {
    let attribute = element.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name));
    let child = || element.children().find(|child| child.tag_name().name().eq_ignore_ascii_case(name))?.text();
    attribute.map(|attribute| attribute.value()).or_else(child).map(str::trim)
}

fn is_conditional(element: Element<'_, '_>) -> bool {
    element
        .ancestors()
        .take(8)
        .any(|outer| outer.has_attribute("Condition") || matches!(outer.tag_name().name(), "Choose" | "Target"))
}

impl Reader<'_> {
    fn take(&mut self, element: Element<'_, '_>) {
        let line = self.lines.at(element.range().start);
        let is_property = element.parent_element().is_some_and(|group| group.tag_name().name() == "PropertyGroup");
        let label = |kind| Label { kind, line, text: element.text().unwrap_or_default().to_owned() };
        match (element.tag_name().name(), setting(element, "Include")) {
            ("PackageReference", Some(name)) => self.take_dependency(element, name, line),
            ("package", _) => {
                setting(element, "id").into_iter().for_each(|name| self.take_dependency(element, name, line))
            }
            ("PackageVersion", Some(name)) => {
                let value = Value::Scalar(setting(element, "Version").unwrap_or_default().to_owned());
                self.versions.push((name.to_ascii_lowercase(), Node { line, value_line: line, value }));
            }
            ("ProjectReference", Some(paths)) => self.take_paths(element, "project", paths, line),
            ("Compile", Some(paths)) => self.take_paths(element, "source file", paths, line),
            ("Project", _) => {
                setting(element, "Path").into_iter().for_each(|paths| self.take_paths(element, "project", paths, line))
            }
            ("Reference" | "Import" | "Sdk" | "COMReference", _) => self.manifest.has_computed_dependencies = true,
            ("Authors", _) if is_property => self.manifest.labels.push(label(LabelKind::Author)),
            ("Description" | "PackageDescription", _) if is_property => {
                self.manifest.labels.push(label(LabelKind::Description))
            }
            _ => {}
        }
    }

    fn take_dependency(&mut self, element: Element<'_, '_>, name: &str, line: u32) {
        let version = setting(element, "VersionOverride").or(setting(element, "Version")).unwrap_or_default();
        let is_private = setting(element, "PrivateAssets").is_some_and(|assets| assets.eq_ignore_ascii_case("all"))
            || setting(element, "developmentDependency") == Some("true");
        let scope = if is_private { Scope::Development } else { Scope::Runtime };
        self.manifest.has_computed_dependencies |= is_private;
        self.manifest.dependencies.push(Dependency {
            key: name.to_ascii_lowercase(),
            is_conditional: is_conditional(element) || name.contains(['$', '@', ';']),
            // `packages.config` also lists what other packages need.
            is_implicit: path::extension(self.path) != "csproj",
            ..Dependency::new(name, line, scope, version, super::pin(version))
        });
    }

    /// In shared settings, a path is seen from each project that takes them in.
    fn take_paths(&mut self, element: Element<'_, '_>, noun: &'static str, paths: &str, line: u32) {
        if matches!(path::extension(self.path), "csproj" | "slnx") && !is_conditional(element) {
            let is_plain =
                |path: &&str| !path.is_empty() && !path.contains(['$', '*', '@', '%', ':']) && !path.starts_with("obj");
            let wires = paths.split(';').map(str::trim).filter(is_plain).map(|path| Wire::unsettled(noun, line, path));
            self.manifest.wires.extend(wires);
        }
    }

    fn finish(mut self, root: Element<'_, '_>) -> Manifest {
        let named = |name: &'static str| root.descendants().filter(move |element| element.tag_name().name() == name);
        let property = |name| named(name).find_map(|element| element.text()).unwrap_or_default().trim();
        let included = |name| named(name).filter_map(|element| setting(element, "Include"));
        let opened: Set<&str> = included("Using").filter_map(|name| name.split('.').next()).collect();
        let dependencies = &mut self.manifest.dependencies;
        let is_for_tests = dependencies.iter().any(|dependency| is_one_of(&dependency.name, TEST_PACKAGES));
        for dependency in dependencies {
            dependency.is_implicit |= opened.contains(dependency.name.split('.').next().unwrap_or_default());
            dependency.scope = if is_for_tests { Scope::Development } else { dependency.scope };
        }
        let kit = root.attribute("Sdk").unwrap_or_default();
        let is_program = property("OutputType").to_ascii_lowercase().ends_with("exe")
            || APPLICATION_KITS.iter().any(|part| kit.contains(part));
        let is_project = path::extension(self.path) == "csproj";
        let is_only_a_command = property("PackAsTool").eq_ignore_ascii_case("true");
        let purpose = match (is_project && !is_for_tests, is_program && !is_only_a_command) {
            (true, true) => Purpose::Application,
            (true, false) if !property("IsPackable").eq_ignore_ascii_case("false") => Purpose::Library,
            _ => Purpose::Internal,
        };
        let has_own_platform = is_project && !kit.starts_with("Microsoft.NET.Sdk")
            || named("TargetFramework")
                .chain(named("TargetFrameworks"))
                .any(|target| target.text().is_some_and(|name| name.contains('-')));
        let links_files = included("Compile").any(|path| path.contains("..") || path.contains('$'));
        let may_be_framework = |name: &str| FRAMEWORK_PARTS.iter().any(|part| name.to_ascii_lowercase().contains(part));
        let may_test = links_files
            || self.manifest.has_computed_dependencies
            || may_be_framework(kit)
            || self.manifest.dependencies.iter().any(|dependency| may_be_framework(&dependency.name));
        Manifest {
            name: is_project.then(|| path::stem(self.path).to_owned()),
            purpose,
            is_only_a_command,
            has_computed_dependencies: self.manifest.has_computed_dependencies || has_own_platform,
            words: Words::of_texts(links_files.then_some(LINKS_FILES).into_iter().chain(may_test.then_some(MAY_TEST))),
            details: Node { value: Value::Table(self.versions.into()), ..Node::default() },
            ..self.manifest
        }
    }
}
