// Pipelines, task runners and shell steps, and scripts that call each other.

import { YAML_SHAPES } from "./data.js";
import { PROJECT, flooded, many } from "./making.js";

const WORKFLOW = ".github/workflows/ci.yml";
const JOB = "on: push\njobs:\n  a:\n    steps:\n";

/** A pipeline and a README that both run `command`. */
const running = (command) => ({
  [WORKFLOW]: `${JOB}    - run: ${command}\n`,
  "README.md": `# Till\n\n\`\`\`sh\n${command}\n\`\`\`\n`,
});

const SHELL_LINES = [
  ...["«(»", "«{ »", "«[ »", "«$(»", '«"$(»', "«${»", "«${{»", "«`»", "«a|»b", "«a&&»b", "«npm test||»true", "«! »a"],
  ...["«sudo »a", "«sh -c »a", "«A=b »c", "«npx »a", "«if a; then »", "«while a; do »", "a «<<A »", "make «a »"],
  ...["«npm test;»", "«cd src;»", "A=a;«A=$A$A;»$A", "«f§(){ f¶;f¶; };»f0", "«eval »a", "«a {b,c}»"],
];

/** By a runner's file: the command that starts it, and its patterns. */
const RUNNERS = {
  Makefile: [
    "make a0",
    ...["«(»", "a0:\n\t«$(»", "a0:\n\t«${»", "a0: «b§ »", "«a§ »: b", "«ifdef A\n»", "«define A\n»", "a0: «\\\n»"],
    ...["«a§: a¶ a0\n»", "«a§:\n\t$(MAKE) a¶ a¶\n»", "a0:\n«\tnpm test\n»", "«a0:\n»", "«include Makefile\n»"],
    ...["«A§ = $(A¶)$(A¶)\n»a0:\n\t$(A0)", "A := a\n«A := $(A)$(A)\n»a0:\n\t$(A)", "«A += b\n»", "«%§: %¶\n»"],
    "«A += $(A) $(B) $(A) §\nB += $(B) $(A) $(B) §\na0: $(A)\n\t$(B)\n»",
  ],
  "package.json": [
    "npm run a0",
    ...['{"scripts":{«"a§":"npm run a¶&&npm run a0",\n»"b":""}}', '{"scripts":{«"a§":"run-s a*",\n»"b":""}}'],
    '{"scripts":{"a0":"«npm run a0;»"}}',
  ],
  justfile: ["just a0", "«(»", "a0:\n  «{{»", "«a§: a¶ a0\n»", "«a§ := a¶ + a¶\n»", "«import 'justfile'\n»"],
  "Taskfile.yml": ["task a0", "tasks:\n«  a§: {deps: [a¶, a0]}\n»", "tasks:\n  a0: a «{{»"],
  Rakefile: ["rake a0", "«(»", "«task a§: [:a¶, :a0]\n»", "«namespace :a do\n»", "«task :a0 do\n»"],
  "tox.ini": [
    "tox",
    ...["[tox]\nenvlist = «{a,b}»", "[testenv]\ncommands = «{»", "[tox]\nenvlist = «a§,»"],
    "[testenv]\ncommands = {[a0]c}\n«[a§]\nc = {[a¶]c}{[a¶]c}\n»",
  ],
  "noxfile.py": ["nox", "«(»", "«@nox.session\ndef a§(s): s.notify('a¶')\n»"],
  Dockerfile: ["docker build .", "RUN «(»", "«FROM a¶ AS a§\n»", "«RUN npm test\n»", "RUN «a \\\n»"],
  "ci.sh": ["sh ci.sh", "«sh ci.sh\n»", "«. ./ci.sh\n»", "«npm test || true\n»", "«f§() { f¶; f¶; }\n»f0"],
};

const PIPELINES = {
  [WORKFLOW]: [
    ...YAML_SHAPES,
    ...SHELL_LINES.map((line) => `${JOB}    - run: |\n        ${line}\n`),
    ...[`${JOB}«    - run: npm test\n»`, `${JOB}    - if: «(»\n      run: a`, `${JOB}    - if: a«||!a»\n      run: a`],
    ...["on: push\njobs:\n«  a§: {needs: a¶}\n»", "on: push\njobs:\n«  a§: {uses: ./.github/workflows/ci.yml}\n»"],
    `${JOB}    - run: \${{ matrix.a0 }} \${{ matrix.a1 }}\n    strategy:\n      matrix:\n«        a§: [b, c]\n»`,
    `${JOB}«    - run: $A§\n»env:\n«  A§: $A¶\n»`,
  ],
  ".gitlab-ci.yml": [
    ...["«a§: {extends: [a¶, a¶], script: b}\n»", "«a§: {script: [!reference [a¶, script]]}\n»"],
    ...["include:\n«- .gitlab-ci.yml\n»", "before_script:\n«- b§\n»«a§: {script: c}\n»"],
  ],
  ".circleci/config.yml": ["jobs: {a: {steps: [a0]}}\ncommands:\n«  a§: {steps: [a¶, a¶]}\n»"],
  "azure-pipelines.yml": ["steps:\n«- template: azure-pipelines.yml\n»"],
  ".travis.yml": ["script:\n«- a§\n»jobs:\n  include:\n«  - name: b§\n»"],
  Jenkinsfile: ["«(»", "«{»", "«sh '»", "«sh 'npm test'\n»", "«stage('a') {\n»", "«catchError {\n»sh 'npm test'"],
};

const WHOLE = {
  "5,000 scripts that call each other": () => ({
    ...running("sh a0.sh"),
    ...many(5000, "a§.sh", "sh a¶.sh\nsh a¶.sh\nsh a0.sh\n"),
  }),
  "5,000 packages that run each other's tests": () => ({
    ...running("npm test --workspaces"),
    "package.json": '{ "workspaces": ["packages/*"] }',
    ...many(5000, "packages/a§/package.json", '{ "name": "a§", "scripts": { "test": "pnpm -r test" } }'),
  }),
  "5,000 workflows that call each other": () =>
    many(5000, ".github/workflows/a§.yml", "on: push\njobs:\n  a:\n    uses: ./.github/workflows/a¶.yml\n"),
};

export const AUTOMATION = [
  ...Object.entries(PIPELINES).flatMap(([path, patterns]) => flooded(path, patterns)),
  ...Object.entries(RUNNERS).flatMap(([path, [command, ...patterns]]) => flooded(path, patterns, running(command))),
  ...Object.entries(WHOLE).map(([name, files]) => [name, () => ({ ...PROJECT, ...files() })]),
];
