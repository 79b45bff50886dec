// The built page in headless Chromium, served under a sub-path and pointed at the stand-in for GitHub.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { DIST, listen, site } from "../../web/server/site.js";
import { GitHub } from "./github.js";

const SUB_PATH = "/tools/assessor";
const FLAGS = JSON.parse(readFileSync(new URL("../../web/engine/webdriver.json", import.meta.url)))[
  "goog:chromeOptions"
].args;

export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM, args: FLAGS });

/** A static host that serves the page as it is built, but for GitHub's addresses. */
function host(github, relay) {
  const files = site({ archives: github.hosts.archives.origin });
  const index = readFileSync(join(DIST, "index.html"), "utf8")
    .replaceAll("https://api.github.com", github.hosts.api.origin)
    .replaceAll("https://raw.githubusercontent.com", github.hosts.raw.origin);
  return listen((request, response) => {
    const isBelow = request.url.startsWith(`${SUB_PATH}/`);
    request.url = request.url.slice(SUB_PATH.length);
    const isRelayed = request.url.startsWith("/relay/");
    if (!isBelow || (isRelayed && relay === "absent")) response.writeHead(404).end();
    else if (request.url === "/" || (isRelayed && relay === "fallback page")) {
      response.writeHead(200, { "content-type": "text/html" }).end(index);
    } else files(request, response);
  });
}

/** One reader's tab. */
export class Visit {
  /** Uncaught errors and refusals by the Content-Security-Policy. */
  errors = [];
  /** The address of every request so far. */
  requests = [];

  /** `relay` is `present`, `absent` or `fallback page`. The other options are those of a browser context. */
  static async start(browser, { relay = "present", ...options } = {}) {
    const visit = new Visit();
    visit.github = await GitHub.start();
    visit.host = await host(visit.github, relay);
    visit.address = `${visit.host.origin}${SUB_PATH}/`;
    visit.context = await browser.newContext({ timezoneId: "UTC", ...options });
    visit.context.on("request", (request) => visit.requests.push(request.url()));
    visit.page = await visit.context.newPage();
    visit.page.on("pageerror", (error) => visit.errors.push(error.message));
    visit.page.on(
      "console",
      (message) => message.text().includes("Content Security") && visit.errors.push(message.text()),
    );
    await visit.open();
    return visit;
  }

  async close() {
    await this.context.close();
    this.host.close();
    this.github.close();
  }

  /** Loads the page afresh. */
  async open(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.address + fragment);
    await this.page.getByRole("main").waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name }).click();
  }

  pick(path) {
    return this.page.locator("#archive-input").setInputFiles(path);
  }

  /** As the operating system drops them, so that a folder arrives as a folder. */
  async drop(...files) {
    const session = await this.context.newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 99,
        y: 99,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  async name(address, token) {
    if (token) await this.page.getByText("Use a token").click();
    if (token) await this.page.getByLabel("GitHub token").fill(token);
    await this.page.getByLabel("name one on GitHub").fill(address);
    await this.page.keyboard.press("Enter");
  }

  /** Waits for the work to end. */
  async outcome() {
    await this.page.locator("main:not(:has(.working)) :is([data-verdict-hash], #problem)").first().waitFor();
    return this.page.evaluate(() => ({
      hash: document.querySelector("[data-verdict-hash]")?.dataset.verdictHash,
      problem: document.querySelector("#problem")?.innerText,
    }));
  }

  async hash() {
    const { hash, problem } = await this.outcome();
    if (problem) throw new Error(problem);
    return hash;
  }

  /** Submits the form of the `plan` or the `change`, and gives the review's hash. */
  async review(what) {
    await this.press(`Review the ${what}`);
    return this.reviewHash();
  }

  /** Asks for a scorecard by its title, and gives its hash. */
  async grade(title) {
    await this.press(title);
    return this.reviewHash();
  }

  async reviewHash() {
    const shown = this.page.locator("[data-review-hash], main:not(:has(.working)) #problem").first();
    const hash = await shown.getAttribute("data-review-hash");
    if (!hash) throw new Error(await shown.innerText());
    return hash;
  }

  async problem() {
    return (await this.outcome()).problem ?? "There is a verdict.";
  }

  text(selector) {
    return this.page.locator(selector).first().innerText();
  }

  get fragment() {
    return new URL(this.page.url()).hash;
  }
}
