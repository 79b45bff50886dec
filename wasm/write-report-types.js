// Writes the package's report.d.ts from the schema that the package itself gives, so that the two cannot part.

import { writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";
import { reportSchema } from "./pkg/node.js";

const types = await compile(reportSchema(), "Report", { additionalProperties: false, bannerComment: "" });
await writeFile(new URL("pkg/report.d.ts", import.meta.url), types);
