// Manifests, lockfiles and settings: JSON, YAML, TOML, XML, and the formats that are their tool's own.

import { MIB, PROJECT, expand, flooded, many } from "./making.js";

const JSON_SHAPES = ["«[»", "«{»", '«{"a":»', "«[»«]»", "[«1,»1]", '{«"a§":1,»"b":1}', "«/*»", '"«\\\\»'];
const TOML_SHAPES = ["«[»", "a = «[»", "a = «{b=»", "«a.»b = 1", "[«a.»b]", "«a = 1\n»", "«[a§]\n»", "«[[a]]\n»"];
const XML_SHAPES = ["«<»", "«<a>»", "«<a>»«</a>»", '<a «b§="" »/>', '<a «xmlns:b§="c" »/>', "<a>«<b/>\n»</a>"];
const BRACKETS = ["«(»", "«[»", "«{»", '«"»', "«a(»«)»"];

const levels = (count, make) => Array.from({ length: count }, (_, level) => make(level + 1, level)).join("");

export const YAML_SHAPES = [
  ...["«[»", "«{»", "«{a: »", "«- »", "«? »", "«a: »", "«a: b\n»", "«a§: b\n»", "«---\n»", "a: [\n«b,\n»]"],
  ...["a: &a [b]\n«b§: *a\n»", "a0: &a0 {b: c}\n«a¶: &a¶ {<<: *a§, d§: e}\n»"],
  `a0: &a0 [b, b]\n${levels(30, (level, last) => `a${level}: &a${level} [*a${last}, *a${last}]\n`)}`,
];

const ENTITIES = levels(30, (level, last) => `<!ENTITY a${level} "&a${last};&a${last};">`);
const dependency = "<dependency><groupId>a</groupId><artifactId>b§</artifactId></dependency>";

const WHOLE = {
  "5,000 packages that depend on each other": () => ({
    "package.json": '{ "workspaces": ["packages/*"] }',
    "package-lock.json": '{ "lockfileVersion": 3, "packages": {} }',
    ...many(5000, "packages/a§/package.json", '{ "name": "a§", "dependencies": { "a¶": "*" } }'),
    ...many(5000, "packages/a§/index.js", "import 'a¶';\n"),
  }),
  "5,000 crates that depend on each other": () => ({
    "Cargo.toml": expand('[workspace]\nmembers = [«"a§",»]', 5000),
    ...many(5000, "a§/Cargo.toml", '[package]\nname = "a§"\n[dependencies]\na¶ = { path = "../a¶" }'),
    ...many(5000, "a§/src/lib.rs", "use a¶::b;\n"),
  }),
  "5,000 settings that extend each other": () => ({
    ...many(5000, "a§/tsconfig.json", '{ "extends": ["../a¶/tsconfig.json", "../a0/tsconfig.json"] }'),
    ...many(5000, "a§/index.ts", "import 'b';\n"),
  }),
  ...Object.fromEntries(
    [
      ["package-lock.json", "«[»"],
      ["package-lock.json", "[«1,»1]"],
      ["pnpm-lock.yaml", "«- a\n»"],
      ["yarn.lock", "«a@1:\n»"],
      ["Cargo.lock", "a = [«1,»]"],
      ["go.sum", "«a v1 h\n»"],
      ["go.sum", "«a§ v1 h\n»"],
    ].map(([path, pattern]) => [
      `50 MB of ${path} ${JSON.stringify(pattern)}`,
      () => ({ [path]: expand(pattern, 50 * MIB, 50 * MIB) }),
    ]),
  ),
};

export const DATA = [
  ...flooded(["package.json", "package-lock.json", "tsconfig.json", "composer.json", "openapi.json"], JSON_SHAPES),
  ...flooded(["pnpm-workspace.yaml", "pnpm-lock.yaml", "openapi.yaml", "mkdocs.yml"], YAML_SHAPES),
  ...flooded(["Cargo.toml", "Cargo.lock", "pyproject.toml"], TOML_SHAPES),
  ...flooded("assessor.toml", [
    ...TOML_SHAPES,
    '«[[waiver]]\ncriterion = "SPEC-03"\npaths = ["a§"]\nreason = "Old"\n»',
  ]),
  ...flooded(["pom.xml", "a.csproj"], [...XML_SHAPES, `<!DOCTYPE a [<!ENTITY a0 "b">${ENTITIES}]><a>&a30;</a>`]),
  ...flooded(["build.gradle", "Gemfile", "a.gemspec", "setup.py", "Package.swift", "CMakeLists.txt"], BRACKETS),
  ...flooded(["go.mod", "requirements.txt", "setup.cfg", "yarn.lock", "Gemfile.lock", "a.sln"], BRACKETS),
  ...flooded(
    "package.json",
    [
      ...['{"dependencies":{«"a":"1",\n»"b":"1"}}', '{"dependencies":{«"a§":"1",\n»"b":"1"}}'],
      ...['{"dependencies":{«"a§":"1",\n»"b":"1"},"peerDependencies":{«"c§":"1",\n»"d":"1"}}'],
      ...['{"workspaces":[«"a§/*",\n»"b"]}', '{"workspaces":["«{a,b}»"]}', '{"workspaces":["«**/»a"]}'],
      ...['{"exports":{«"./a§":"./b§.js",\n»".":"./c.js"}}', '{"files":[«"a§*",\n»"b"]}'],
    ],
    { "package-lock.json": '{ "lockfileVersion": 3, "packages": { "": {} } }', "src/b/package.json": "{}" },
  ),
  ...flooded("tsconfig.json", ['{"compilerOptions":{"paths":{«"a§/*":["b§/*"],\n»"c":[]}}}'], {
    "src/a.ts": expand("«import 'c§/d';\n»", 10_000),
  }),
  ...flooded("requirements.txt", ["«flask==1\n»", "«a§\n»", "«-r requirements.txt\n»", "«a \\\n»"], { "a.py": "" }),
  ...flooded("pyproject.toml", ['[project]\ndependencies = [«"a§",\n»]', '[dependency-groups]\n«a§ = ["b"]\n»']),
  ...flooded("Cargo.toml", ['[package]\nname = "a"\n[dependencies]\n«a§ = "1"\n»'], { "src/lib.rs": "use a1::b;" }),
  ...flooded("go.mod", ["module a\n«require b.test/c§ v1.0.0\n»", "module a\n«replace b§ => ./c§\n»"], {
    "a.go": expand('package a\n«import "b.test/c§"\n»', 10_000),
  }),
  ...flooded("Gemfile", ["«gem 'a'\n»", "«gem 'a§'\n»", "«group :a do\n»"], { "lib/a.rb": "require 'a1'" }),
  ...flooded("build.gradle", ["dependencies {\n«implementation 'a:b§:1'\n»}", "«dependencies {\n»"]),
  ...flooded("pom.xml", [`<project><dependencies>«${dependency}\n»</dependencies></project>`]),
  ...flooded("pom.xml", ["<project><name>${a0}</name><properties>«<a§>${a¶}${a¶}</a§>\n»</properties></project>"]),
  ...flooded("a.csproj", ['<Project><ItemGroup>«<PackageReference Include="A§"/>\n»</ItemGroup></Project>']),
  ...flooded("composer.json", ['{"require":{«"a/b§":"1",\n»"c/d":"1"}}']),
  ...flooded("Package.swift", ['let a = Package(targets: [«.target(name: "A§"),\n»])']),
  ...flooded("CMakeLists.txt", ["«add_subdirectory(a§)\n»", "«set(A¶ ${A§}${A§})\n»", "«if(A)\n»", "a(«${»)"]),
  ...[".gitignore", ".assessorignore", ".gitattributes"].flatMap((path) =>
    flooded(path, ["«[»", "«*a»b", "«**/»b", "«a§ linguist-vendored\n»", "«*a§*\n»"], {
      ...many(1000, `src/${"a".repeat(40)}§.js`, ""),
    }),
  ),
  ...Object.entries(WHOLE).map(([name, files]) => [name, () => ({ ...PROJECT, ...files() })]),
];
