// Source and tests in each language: open brackets, deep nesting, long chains and repeated lines.

import { MIB, PROJECT, expand, flooded, many } from "./making.js";

// Without these short lines, one long line would be set aside as minified.
const UNMINIFIED = "\n;".repeat(11_000);

const COMMON = ["«(»", "«[»", "«{»", "«<»", "«)»", "«f(»«)»", "«{»«}»", "«a.»a", "«a,»", '«"»', "«/*»", "«\\»"];
const REPEATED = ["«total = price + tax;\n»", "«a§ = b§ + 1;\n»"];
const SLASHES = ["«// TODO: later\n»", "«// FIXME §\n»", "// «TODO »"];
const HASHES = ["«# TODO: later\n»", "«# FIXME §\n»", "# «TODO »"];

/** By the path of a source file: that of a test, a test's opening, and patterns of the language's own. */
const LANGUAGES = {
  "src/a.tsx": [
    "test/a.test.tsx",
    "it('a', () => {",
    ...SLASHES,
    ...["x = «a=>»1", "x = «(a)=>{»", "x = «<a>»", "x = «<a b={»", "x = «`${»", "«function f(){»", "«class A{b(){»"],
    ...["x = «a?»", "x = «/[»", "«it('a',()=>{»", "«describe.skip('a',()=>{»", "«expect(»", "expect(a)«.not»", "«@a »"],
    ...["«import a from '../src/sum';\n»", "«import a§ from 'b§';\n»", "«import './b§';\n»", "import {«a§,»} from 'b'"],
    ...["«it('a',()=>{expect(a).toBe(1)})\n»", "«it.skip('a§',()=>{})\n»", "«function f§(){f¶()}\nit('a',f§)\n»"],
    ...[
      "«export const a§ = 1;\n»",
      "«function f(){throw Error('TODO')}\n»",
      "«x=<A>(»",
      "«try{»",
      "«if(a)»",
      "«type A<»",
    ],
  ],
  "src/a.vue": ["test/a.test.vue", "<script>", "«<script>»", "«<script></script>\n»", "«<!--»", "«<script »"],
  "src/a.py": [
    "tests/test_a.py",
    "def test_a():\n  ",
    ...HASHES,
    ...["x = «lambda:»1", "x = «f'{»", "«if a:»", "«@a\n»def f(): pass", "assert «not »a", "«def f():»", "«class A:»"],
    ...["«import os\n»", "«import a§\n»", "from a import («b§,»)", "from «.» import a", "«from . import a§\n»"],
    ...["«def test_a(): assert a\n»", "«def test_§(): test_¶()\n»", "«@skip\ndef test_§(): pass\n»"],
    ...["«class T§(T¶):\n def test_a(s): pass\n»", "def test_a():\n«  assert a == §\n»", "«'''a'''\n»"],
  ],
  "src/lib.rs": [
    "tests/a.rs",
    "#[test] fn a() {",
    ...SLASHES,
    ...["«a!(»", "«macro_rules! a{»", "«mod a{»", "use «a::{»", "use «a::»b;", "«#[a]»fn f(){}", "«|a|»", "r«#»"],
    ...["«fn f(){»", "«#[cfg(test)] mod a{»", "«assert!(»", "«impl A{»", "«'a»", "#[cfg(«all(»", "use a::{«b§,»};"],
    ...["«use a§::b;\n»", "«mod a§;\n»", "«#[test] fn a(){assert!(b)}\n»", "«#[test] fn a§(){a¶()}\n»"],
    ...["«#[test] #[ignore] fn a§(){}\n»", "«fn f(){todo!()}\n»", "«pub fn f§(){}\n»"],
  ],
  "a.go": [
    "a_test.go",
    "package a\nfunc TestA(t *testing.T) {",
    ...SLASHES,
    ...["«func(){»", '«t.Run("a",func(t *T){»', "«if a {»", '«import "a/b§"\n»', 'import (\n«"fmt"\n»)'],
    ...["«func TestA§(t *testing.T){f¶(t)}\nfunc f§(t *testing.T){f¶(t)}\n»", "«func TestA(t *testing.T){t.Skip()}\n»"],
  ],
  "src/main/java/A.java": [
    "src/test/java/ATest.java",
    "class ATest { @Test void a() {",
    ...SLASHES,
    ...["«a->»1", "«class A{»", "«@A »", "«@A(»", "«new A(){void f(){»", "«import a.B§;\n»", "«A§ a;\n»"],
    ...["class A {\n«@Test void a§(){a¶();}\n»}", "«class A§ extends A¶{@Test void a(){}}\n»"],
    "class A {\n«@Disabled @Test void a(){}\n»}",
  ],
  "lib/a.rb": [
    "spec/a_spec.rb",
    "it 'a' do\n",
    ...HASHES,
    ...[
      "«a do\n»",
      "«begin\n»",
      "«def a\n»",
      "«module A\n»",
      '«"#{»',
      "«%w(»",
      "«f <<A,»",
      "«<<A\n»",
      "«->{»",
      "«end\n»",
    ],
    ...["«describe 'a' do\n»", "«it 'a' do\n»", "«A::»B", "«require 'a§'\n»", "«require_relative 'a'\n»", "«a if »b"],
    ...["«it('a') { expect(a).to be }\n»", "«xit 'a§'\n»", "«def test_§; test_¶; end\n»", "«class A§ < A¶; end\n»"],
  ],
  "src/A.cs": [
    "tests/ATests.cs",
    "class ATests { [Fact] void A() {",
    ...SLASHES,
    ...["«a=>»1", '«$"{»', "«$»", "«namespace A{»", "«class A{»", "«[A]»", "«#if A\n»", "«using A§;\n»"],
    ...["class A {\n«[Fact] void A§(){A¶();}\n»}", "«class A§:A¶{[Fact] void A(){}}\n»", "namespace «A.»B;"],
  ],
  "src/A.php": [
    "tests/ATest.php",
    "class ATest extends TestCase { function testA() {",
    ...SLASHES,
    ...["«fn()=>»1", '«"{$a[»', "«<<<A\n»", "«?><?php »", "«function f(){»", "«#[A]»", "«use A\\B§;\n»", "use «A\\{»"],
    ...["class ATest {\n«function test§(){$this->test¶();}\n»}", "«it('a', fn() => expect(1));\n»"],
  ],
  "src/main/kotlin/A.kt": [
    "src/test/kotlin/ATest.kt",
    "class ATest { @Test fun a() {",
    ...SLASHES,
    ...['«"${»', "«a{»", "«fun f()=»", "«class A{»", "«@A »", '«test("a"){»', "«import a.B§\n»"],
    ...["class A {\n«@Test fun a§(){a¶()}\n»}"],
  ],
  "Sources/A/A.swift": [
    "Tests/ATests/ATests.swift",
    "class ATests: XCTestCase { func testA() {",
    ...SLASHES,
    ...['«"\\(»', "«#»", "«func f(){»", "«struct A{»", "«@A »", "«#if A\n»", "«import A§\n»"],
    ...["class A: XCTestCase {\n«func test§(){test¶()}\n»}"],
  ],
  "src/a.cpp": [
    "tests/a_test.cpp",
    "TEST(A, B) {",
    ...SLASHES,
    ...["«#if A\n»", "«#else\n»", "«#define A§ A¶\n»", "#define A «\\\n»", '«R"a(»', "«namespace a{»", "«template<»"],
    ...["«[](){»", '«#include "a§.h"\n»', "«TEST(A,B§){f§();}\nvoid f§(){f¶();}\n»", '«SECTION("a"){»'],
  ],
  "bin/a.sh": [
    "test/a.bats",
    '@test "a" {\n',
    ...HASHES,
    ...[
      "«$(»",
      '«"$(»',
      "«${a:-»",
      "«$((»",
      "«`»",
      "«if a; then\n»",
      "«for a in b; do\n»",
      "«case a in a)\n»",
      "«a|»b",
    ],
    ...[
      "«cat <<A\n»",
      "cat «<<A »",
      "«f(){\n»",
      "«. ./a§.sh\n»",
      '«@test "a" { [ a ]; }\n»',
      "«test_§(){ test_¶; }\n»",
    ],
  ],
};

function inLanguage([source, [test, opening, ...own]]) {
  const start = source.endsWith(".php") ? "<?php\n" : "";
  const patterns = [...COMMON.map((pattern) => opening + pattern), ...REPEATED, ...own];
  return flooded([source, test], patterns).map(([name, make]) => [
    name,
    () => {
      const files = make();
      const text = start + files[source] + UNMINIFIED;
      return { ...files, [source]: text, [test]: text };
    },
  ]);
}

const stairs = (line) => Array.from({ length: 2500 }, (_, depth) => " ".repeat(depth) + line).join("\n") + UNMINIFIED;

const WHOLE = {
  "a line of 50 MB": () => ({ "src/a.js": "a".repeat(50 * MIB), "a.md": "[".repeat(50 * MIB) }),
  "4 MiB of open brackets": () => ({ "src/a.js": expand("«((((((((((((((((((((((((((((((((\n»", MIB) }),
  "indentation 2,500 deep": () => ({ "tests/test_a.py": stairs("def test_a():"), "a.yml": stairs("a:") }),
  "20,000 copies of a file": () => many(20_000, "src/a§.js", "total = price * amount + tax(price);\n".repeat(12)),
  "a cycle of 20,000 imports": () => many(20_000, "src/a§.js", "import './a¶.js';\nimport './a0.js';\n"),
  "20,000 files of one name": () => many(20_000, "a§/util.py", "import util\nfrom a¶ import util\n"),
};

export const CODE = [
  ...Object.entries(LANGUAGES).flatMap(inLanguage),
  ...Object.entries(WHOLE).map(([name, files]) => [name, () => ({ ...PROJECT, ...files() })]),
];
