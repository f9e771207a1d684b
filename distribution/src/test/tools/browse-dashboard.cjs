// Uses the dashboard in headless Chromium, and fails on the first thing that is wrong. DashboardBrowserIT sets the scene.
// Usage: node browse-dashboard.cjs KCP SCENE HOSTILE_TEXT

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { existsSync, readFileSync, readdirSync } = require("node:fs");
const { delimiter, join } = require("node:path");
const { pathToFileURL } = require("node:url");
const axe = require("axe-core");
const { chromium } = require("playwright-core");

const [launcher, scene, hostile] = process.argv.slice(2);
const kcp = (...words) => execFileSync(launcher, words, { encoding: "utf8" });
const address = () => JSON.parse(kcp("dashboard", "--json", "--no-browser")).url;

let page;

const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const tab = (name) => page.click(`header a:text-is("${name}")`);
const focused = (text) => sees(":focus", text);

/** Presses Tab until the focus is on this text, and then Enter. */
async function keyTo(text) {
  for (let presses = 0; !(await page.locator(":is(a, summary, button):focus", { hasText: text }).count()); presses++) {
    assert(presses < 100, `the keyboard does not reach ${text}`);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
}

/** What holds for every view: nothing was planted, nothing overflows, and axe finds no fault, such as poor contrast. */
async function isSound() {
  await sees("main[aria-busy=false]");
  assert.equal(await page.locator("main :is(img, script), a:not([href^='#/'])").count(), 0);
  await page.evaluate(axe.source);
  for (const [width, colorScheme] of [
    [320, "dark"],
    [1200, "light"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const where = `${page.url()} at ${width} pixels`;
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${where} overflows`);
    const { violations } = await page.evaluate(() => axe.run({ preload: false }));
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
      where,
    );
  }
}

async function empty() {
  for (const [name, advice] of [
    ["Savings", "kcp doctor"],
    ["Search", "Press /"],
    ["Sessions", "kcp scan"],
    ["Cuts", "kcp filter"],
    ["Status", "kcp knowledge add"],
  ]) {
    await tab(name);
    await sees(".empty", advice);
    await isSound();
  }
  kcp("plugins", "disable", "transcript-index");
  await tab("Sessions");
  await sees(".empty", "kcp plugins enable transcript-index");

  // What a real browser is started with: a file that leads on to the page.
  execFileSync(launcher, ["dashboard"], { env: { ...process.env, DISPLAY: ":none", BROWSER: "true" } });
  const temporary = join(process.env.KCP_HOME, "run/tmp");
  const file = join(
    temporary,
    readdirSync(temporary).find((name) => name.endsWith(".html")),
  );
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await sees("h1", "Not connected");
  await page.goto(pathToFileURL(file).href, { waitUntil: "commit" });
  await sees("h1", "Savings");

  kcp("daemon", "stop");
  await tab("Cuts");
  await sees(".empty", "kcp dashboard");
}

async function history() {
  await sees(".tiles", /Tokens saved\d+\.\d%.*Cost saved\d+\.\d%/);
  await sees("table[aria-label='Where the rest goes']", `Results of ${hostile}`);
  assert((await page.locator(".columns .bar").last().boundingBox()).height > 50);
  await keyTo("As a table");
  await sees("details td", /^\d{4}-\d\d-\d\d$/);
  await isSound();

  await page.keyboard.press("/");
  await sees("input#q:focus");
  await page.keyboard.type("marmot migration\n");
  await sees(".hits mark", "migrating");
  await sees(".hits", `Of marmots ${hostile}`);
  await isSound();
  await page.selectOption("#in", "knowledge");
  await page.locator(".hits mark", { hasText: "migrating" }).waitFor({ state: "detached" });
  await keyTo("note");
  await sees(".listing", hostile);
  await isSound();
  await page.goBack();
  await focused("note");
  await page.selectOption("#in", "sessions");
  await sees(".hits li:first-child mark", "migrating");
  await page.click(".hits a");
  await sees(".pager", "Page 2 of 2");
  await focused("step 10");
  await sees("details[open] mark", "marmots");
  assert.equal(await page.locator(".conversation details[open]").count(), 1);

  await keyTo("Previous");
  await sees(".said.assistant", hostile);
  await sees(".conversation summary", "failed");
  await sees(".chart[aria-label*='over 15 replies']");
  await keyTo("$ ./build");
  await sees(".conversation pre", `error: ${hostile}`);
  await isSound();
  await keyTo("beside its original");
  await sees(".same", `error: ${hostile}`);
  await keyTo("unfold");
  await sees(".dropped[data-number='450']", /unit 450$/);
  await keyTo("unfold");
  await page.locator(".comparison button").waitFor({ state: "detached" });
  assert.equal(await page.locator("[data-number]").count(), 901);
  await page.reload();
  await sees(".comparison button");
  await isSound();
  await keyTo("Its session");
  await keyTo("Look on the ridge");
  await sees(".note", "Subagent of");

  await tab("Sessions");
  await sees("td", hostile);
  await isSound();
  await keyTo("Next");
  await sees(".pager", "Page 2 of 2");
  assert.equal(await page.locator("tbody tr").count(), 11);
  await tab("Cuts");
  await sees("td", hostile);
  await isSound();
  await tab("Status");
  await sees("td", "<script>notes");
  await sees(".job", /search by meaning covers[\d,]+ of [\d,]+/);
  await sees("tr", /output-filter.*healthy[\d.]+ m?s/);
  await isSound();

  // The policy stands behind the page's own care.
  const token = readFileSync(join(process.env.KCP_HOME, "http-token"), "utf8").trim();
  assert(!(await page.evaluate(() => JSON.stringify(localStorage) + document.cookie)).includes(token));
  assert.deepEqual(faults, []);
  await assert.rejects(
    page.evaluate((text) => (document.body.innerHTML = text), hostile),
    /TrustedHTML/,
  );
  faults.length = 0;
  page.removeAllListeners("console");
}

async function many() {
  await tab("Sessions");
  await sees(".note", "10,000 sessions");
  assert.equal(await page.locator("tbody tr").count(), 50);
  await keyTo("Last");
  await sees(".pager", "Page 200 of 200");
  await sees("tr:last-child", "Task number 10000");
  await isSound();
  await page.fill("#q", "number 10000");
  await keyTo("Filter");
  await sees(".note", /^1 session$/);
  await page.keyboard.press("/");
  await sees("h1", "Search");
  await page.keyboard.type("marmots\n");
  await sees(".hits li:first-child", "Task number 10000");
  await keyTo("Task number 10000");
  await sees(".said.assistant mark", "marmots");
}

const faults = [];

async function main() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);
  assert(executablePath, "there is no chromium on the PATH");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
  try {
    const url = address();
    const site = url.split("#")[0];
    page = await browser.newPage();
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(`a script ran: ${dialog.message()}`));
    page.on("console", (line) => line.text().startsWith("Failed to load resource") || faults.push(line.text()));
    page.on("request", (request) => {
      const asked = request.url();
      if (!(asked.startsWith(site) || asked.startsWith("file:")) || asked.endsWith("/planted")) faults.push(asked);
    });
    await page.goto(url);
    await sees("h1", "Savings");
    assert.equal(page.url(), `${site}#/savings`);
    await { empty, history, many }[scene]();
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

main().catch((error) => {
  console.error(error, faults);
  process.exitCode = 1;
});
