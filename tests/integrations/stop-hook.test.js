// The stop hook, run as docs/agents.md sets it up.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { breakGuide, documented, run } from "../support/integrations.js";
import { commit, newFolder, repository } from "../support/repositories.js";

const { command } = JSON.parse(documented("agents.md", '"Stop"')).hooks.Stop[0].hooks[0];
const event = (isActive) => JSON.stringify({ session_id: "1", hook_event_name: "Stop", stop_hook_active: isActive });

function stop(folder, { input = event(false), options = "" } = {}) {
  const line = command.replace("stop-hook", `stop-hook ${options}`);
  return run(["sh", "-c", line], { cwd: newFolder(), input, env: { CLAUDE_PROJECT_DIR: folder } });
}

function answer(folder, how) {
  const { status, stdout, stderr } = stop(folder, how);
  assert.equal(status, 0, stderr);
  return stdout ? JSON.parse(stdout) : null;
}

test("an agent that made nothing worse may stop, even where the repository fails", () => {
  assert.equal(answer(repository("slop-demo")), null);
});

test("new findings send the agent back once, and then go to the user", () => {
  const folder = repository("clean-demo");
  breakGuide(folder, 30);
  const { decision, reason } = answer(folder);
  assert.equal(decision, "block");
  assert.match(reason, /Findings 1 to 20 of 30:\n- SPEC-03 docs\/guide\.md:3: .*\n {2}Fix: /s);
  const [, listAll] = reason.match(/`([^`]+)` lists them all/);
  assert.match(run(["sh", "-c", listAll], { cwd: folder }).stdout, /missing-30\.md/);

  const second = answer(folder, { input: event(true) });
  assert.deepEqual(Object.keys(second), ["systemMessage"]);
  assert.match(second.systemMessage, /30 new findings/);
});

test("--since sees what the agent has committed", () => {
  const folder = repository("clean-demo");
  breakGuide(folder, 3);
  commit(folder, "Add a guide");
  assert.equal(answer(folder), null);
  assert.equal(answer(folder, { options: "--since HEAD~1" }).decision, "block");
});

test("no failure holds the agent back", () => {
  const folder = repository("clean-demo");
  breakGuide(folder, 3);
  for (const told of [
    answer(join(folder, "nowhere")),
    answer(folder, { input: "" }),
    answer(folder, { input: "{}" }),
  ]) {
    assert.deepEqual(Object.keys(told), ["systemMessage"]);
    assert.match(told.systemMessage, /could not assess/);
  }
  assert.equal(stop(folder, { options: "--no-such-option" }).status, 1);
});
