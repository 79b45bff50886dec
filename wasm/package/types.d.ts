// What the package takes. The types of a report are generated from its JSON Schema.

import type { Tell } from "./report.js";

export type * from "./report.js";
export type { PlanReview } from "./plan-review.js";
export type { ChangeReview } from "./change-review.js";
export type { PropertiesReview } from "./properties-review.js";

export type { Readiness } from "./readiness.js";

export interface Options {
  /** Names the repository in the report, outside the hash. */
  name?: string;
  /** A release of the rubric, such as `v1.0`. The default is the repository's choice, or the latest. */
  spec?: string;
  /** From 0 to 1. The default is the repository's choice, or 0.7. */
  threshold?: number;
  /** Treat the history as unavailable, so that a checkout and an archive of it share a hash. */
  noHistory?: boolean;
  /** Set aside the repository's `assessor.toml` and `.assessorignore`. */
  noConfig?: boolean;
}

export interface ArchiveOptions extends Options {
  /** Where `.git` is inside: assess this commit's files. */
  rev?: string;
  /** Where `.git` is inside: also take the files that git neither tracks nor ignores. */
  untracked?: boolean;
}

export type PropertiesOptions = Omit<ArchiveOptions, "spec" | "threshold">;
export type ReadinessOptions = Omit<ArchiveOptions, "spec" | "threshold">;

export interface PlanOptions {
  /** The plan's path in the repository, outside the hash. The default is `plan.md`. */
  name?: string;
  /** An archive of the repository to read the plan beside. */
  repository?: Uint8Array | ArrayBuffer;
}

/** With none of `before`, `revisions` and `staged`, the change is the work tree against `HEAD`. */
export interface ChangeOptions {
  /** An archive of the repository before the change. */
  before?: Uint8Array | ArrayBuffer;
  /** Where `.git` is inside: a commit, or a range as `A..B` or `A...B`. */
  revisions?: string;
  /** Where `.git` is inside: the index against `HEAD`. */
  staged?: boolean;
  /** The task or plan that the change serves. */
  task?: string | Uint8Array;
  /** The name of the task's file. The default is `task.md`. */
  taskName?: string;
}

export interface Manifest {
  /** Every file of the repository, in any order. */
  files: ManifestFile[];
  /** Every commit that the head reaches, in any order. Leave it out where that is not known. */
  commits?: Commit[];
}

export interface ManifestFile {
  /** From the root, with `/` between its parts. */
  path: string;
  /** May be left out unless `neededPaths` lists the path. */
  content?: string | Uint8Array;
  /** What a symbolic link points to. */
  link?: string;
}

export interface Commit {
  author: { name: string; email: string };
  /** The whole message, with its trailers. */
  message: string;
}

export interface Release {
  name: string;
  fingerprint: string;
  criteria: Criterion[];
}

export interface Criterion {
  id: string;
  /** Whether a PASS needs it. */
  core: boolean;
  tell: Tell;
  title: string;
  why: string;
  how: string;
  fix: string;
}
