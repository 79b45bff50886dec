// What a folder can hold besides files: links, pipes, locked doors and odd names.

import { execFileSync } from "node:child_process";
import { PROJECT, write } from "./making.js";

const COMMIT = "git init -q && git add -A && git -c user.name=Dev -c user.email=dev@till.test commit -qm Start";
const GIT_FILES = ["HEAD", "config", "index", "packed-refs", "shallow", "objects/info/alternates"];

/** Each is run in `till`, which holds a project and has a file `outside` beside it. */
const SCRIPTS = {
  "links in a loop": "ln -s a.md b.md; ln -s b.md a.md; ln -s . here; echo '[a](a.md) [b](here/here/c)' >>README.md",
  "links that leave the tree": "ln -s ../outside a.md; ln -s .. up; ln -sf $PWD/../outside README.md",
  "a link that grows as it is followed": "ln -s a/a/a a; echo '[a](a/b.md)' >>README.md",
  "a link to a pipe": "mkfifo ../pipe; for name in a.js .gitignore assessor.toml .git; do ln -s ../pipe $name; done",
  pipes: "mkfifo a.js .gitignore .assessorignore assessor.toml .git",
  "a pipe for the subject": "cd ..; rm -r till; mkfifo till",
  "a pipe for a tracked file": `${COMMIT}; rm README.md; mkfifo README.md`,
  ...Object.fromEntries(
    GIT_FILES.map((name) => [`a pipe for .git/${name}`, `${COMMIT}; rm -f .git/${name}; mkfifo .git/${name}`]),
  ),
  ...Object.fromEntries(GIT_FILES.map((name) => [`2 GB of .git/${name}`, `${COMMIT}; truncate -s 2G .git/${name}`])),
  "an unreadable file": "chmod 0 README.md",
  "an unreadable folder": "chmod 0 src",
  "an unreadable tracked folder": `${COMMIT}; chmod 0 src`,
  "unreadable objects": `${COMMIT}; chmod 0 .git/objects`,
  "names that are not UTF-8": "mkdir $'\\xff'; echo a >$'\\xff/caf\\xe9.js'; echo a >$'a\\n\\e[31m.md'",
  "folders 1,500 deep": "deep=$(printf 'a/%.0s' {1..1500}); mkdir -p $deep; echo 'f(a);' >$deep/a.js",
  "files of 100 GB": "truncate -s 100G a.js package-lock.json .assessorignore",
};

export const DISK = Object.entries(SCRIPTS).map(([name, script]) => [
  `folder ${name}`,
  (folder) => {
    write(folder, { outside: "# Outside\n" });
    write(`${folder}/till`, PROJECT);
    execFileSync("bash", ["-ec", script], { cwd: `${folder}/till` });
    return ["till"];
  },
]);
