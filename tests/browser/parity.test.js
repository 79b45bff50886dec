// The page's hash is the command line's, for every corpus repository and every way in.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CORPUS, FORMS, nativeReport, repository } from "../support/repositories.js";
import { visiting } from "../support/visits.js";

for (const name of CORPUS) {
  const folder = repository(name);
  const { hash } = nativeReport(folder);

  test(`${name} as each archive`, async (t) => {
    const visit = await visiting(t);
    for (const [form, pack] of Object.entries(FORMS)) {
      await visit.pick(pack(folder));
      assert.equal(await visit.hash(), form.includes(".git") ? hash : nativeReport(folder, "--no-history").hash, form);
    }
  });

  for (const relay of ["present", "absent"]) {
    test(`${name} from GitHub, with the relay ${relay}`, async (t) => {
      const visit = await visiting(t, { relay });
      visit.github.repositories.set("acme/ledger", { folder });
      await visit.name("acme/ledger");
      assert.equal(await visit.hash(), hash);
      assert.equal(visit.github.requestsTo("raw").length === 0, relay === "present");
    });
  }
}
