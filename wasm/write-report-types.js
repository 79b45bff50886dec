// Writes the package's result types from the schemas that the package itself gives, so that the two cannot part.

import { writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";
import { readinessSchema, reportSchema, reviewSchemas } from "./pkg/node.js";

const { plan, change, properties } = reviewSchemas();
for (const { file, title, schema } of [
  { file: "report", title: "Report", schema: reportSchema() },
  { file: "plan-review", title: "PlanReview", schema: plan },
  { file: "change-review", title: "ChangeReview", schema: change },
  { file: "properties-review", title: "PropertiesReview", schema: properties },
  { file: "readiness", title: "Readiness", schema: readinessSchema() },
]) {
  const types = await compile({ ...schema, title }, title, { additionalProperties: false, bannerComment: "" });
  await writeFile(new URL(`pkg/${file}.d.ts`, import.meta.url), types);
}
