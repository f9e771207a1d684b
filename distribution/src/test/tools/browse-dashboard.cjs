// Uses the dashboard in headless Chromium, and fails on the first thing that is wrong. DashboardBrowserIT sets the scene.
// Usage: node browse-dashboard.cjs KCP SCENE HOSTILE_TEXT
// If SCREENSHOTS names a folder, each view is saved there.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } = require("node:fs");
const { delimiter, join } = require("node:path");
const { pathToFileURL } = require("node:url");
const axe = require("axe-core");
const { chromium } = require("playwright-core");

const [launcher, scene, hostile] = process.argv.slice(2);
const kcp = (...words) => execFileSync(launcher, words, { encoding: "utf8" });
const address = (...words) => JSON.parse(kcp("dashboard", "--json", "--no-browser", ...words)).url;

let page;
/** The addresses of the page, which has a new port each time that it is opened. */
const sites = [];

const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const tab = (name) => page.click(`header a:text-is("${name}")`);
const focused = (text) => sees(":focus", text);

async function open(...words) {
  const url = address(...words);
  sites.push(url.split("#")[0]);
  await page.goto(url);
}

async function isInView(selector, text) {
  await sees("main[aria-busy=false]");
  const { y } = await page.locator(selector, { hasText: text }).first().boundingBox();
  assert(y >= 0 && y < page.viewportSize().height, `${text} is at ${y} pixels`);
}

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
  assert.equal(
    await page.locator("main :is(img, script), a:not([href^='#/'], .markdown [href^='https://'])").count(),
    0,
  );
  await page.evaluate(axe.source);
  for (const [width, colorScheme] of [
    [320, "dark"],
    [1200, "light"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const where = `${page.url()} at ${width} pixels`;
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${where} overflows`);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${scene}-${++screenshots}.png`) });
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
  for (const place of [
    "nonesuch",
    "savings?days=0",
    "savings?days=x",
    "cuts?page=-1",
    "cut",
    "session?id=%E0%A4%A",
    "text?id=x&at=1e99",
  ]) {
    await tab("Search");
    await sees("h1", "Search");
    await page.evaluate((hash) => (location.hash = hash), `#/${place}`);
    await sees("h1", "This cannot be shown");
    assert.doesNotMatch(await page.innerText(".refusal"), /undefined|null|NaN|Exception|TypeError|Reduce/, place);
  }

  // Status follows a sync by itself, and shows what doctor finds.
  await tab("Status");
  await sees(".checks summary", "passed");
  const notes = join(process.cwd(), "notes");
  mkdirSync(notes);
  for (const name of ["one", "two", "three"]) writeFileSync(join(notes, `${name}.md`), `# Note ${name}`);
  kcp("knowledge", "add", notes, "--label", "notes");
  await sees("table[aria-label='Knowledge sources'] td.figure", /^3$/);
  const config = join(process.env.KCP_HOME, "config.yaml");
  writeFileSync(config, "filter: [\n");
  await page.reload();
  await sees(".finding", /fault\s*config.*config\.yaml/);
  await isSound();
  writeFileSync(config, "");

  const { pid } = JSON.parse(kcp("daemon", "start", "--json"));
  process.kill(pid, "SIGSTOP");
  try {
    await tab("Cuts");
    await sees("#waiting", "has not answered");
  } finally {
    process.kill(pid, "SIGCONT");
  }
  await sees("h1", "Cuts");
  await page.locator("#waiting").waitFor({ state: "hidden" });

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
  await sees(".empty", "kcp dashboard --at cuts");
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
  await focused("marmots");
  await isInView("details[open] .passage mark", "marmots");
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
  await sees(".dropped[data-number='450']", /unit 450$/);
  assert.equal(await page.locator("[data-number]").count(), 901);
  await isSound();
  await keyTo("Its session");
  await keyTo("1 subagent");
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
  await sees("tr", /output-filter.*running[\d.]+ m?s/);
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
  await sees(".note", "1,000 sessions");
  assert.equal(await page.locator("tbody tr").count(), 50);
  await keyTo("Last");
  await sees(".pager", "Page 20 of 20");
  await sees("tr:last-child", "Task number 1000");
  await sees("td", /^work\/api$/);
  await sees("td", /^play\/api$/);
  await isSound();
  await page.fill("#q", "number 1000");
  await keyTo("Filter");
  await sees(".note", /^1 session$/);
  await page.keyboard.press("/");
  await sees("h1", "Search");
  await page.keyboard.type("marmots\n");
  await sees(".hits li:first-child", "Task number 1000");
  await sees(".hits .facts", "work/api");
  await keyTo("Task number 1000");
  await sees(".said.assistant mark", "marmots");

  renameSync(
    join(process.cwd(), "../later.jsonl"),
    join(process.env.CLAUDE_CONFIG_DIR, "projects/-project/later.jsonl"),
  );
  kcp("scan");
  await tab("Sessions");
  await sees(".note", "1,001 sessions");
  assert.deepEqual(await page.locator("#project option").allTextContents(), ["All", "ledger", "play/api", "work/api"]);
}

async function client() {
  await page.keyboard.press("/");
  await sees("input#q:focus");
  await page.keyboard.type("quokka hibernation\n");
  await page.click(".hits h2 a");
  await isInView(".markdown .passage mark", "quokkas");
  await sees(".markdown em mark", "quokkas");
  await sees(".markdown strong", "basket");
  await sees(".markdown td", "Cart.java");
  await sees(".markdown pre", "cart.add(item);");
  await sees(".markdown p", "<img src=planted");
  await sees(".markdown a[href='https://example.test/manual'][rel~=noreferrer]", "the manual");
  await isSound();

  // The reader's place outlasts a reload, and the daemon too.
  await page.locator(".markdown li", { hasText: "Afterthought 120." }).scrollIntoViewIfNeeded();
  await page.reload();
  await isInView(".markdown li", "Afterthought 120.");
  await page.waitForFunction(async () => navigator.serviceWorker.controller && (await caches.match("app.js")));
  kcp("daemon", "stop");
  await page.reload();
  await sees("h1", "Not connected");
  await isSound();
  await open("--at", /^kcp dashboard --at '(.*)'$/.exec(await page.innerText(".empty code"))[1]);
  await isInView(".markdown li", "Afterthought 120.");

  await tab("Sessions");
  await page.click("td a");
  const resume = JSON.parse(kcp("session", await page.innerText(".facts code"), "--json")).resume;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await keyTo("Copy");
  await focused("Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), resume);
  await sees(".chart .event", "Fold 1");
  await sees(".contents td", "Results of Read");
  await sees(".folds summary", /Fold 1 replaced \d+ results, and took the context from 48K to 24K tokens/);
  await keyTo("Fold 1");
  await isSound();
  await keyTo("note1.txt");
  await sees(".titles", "What the fold left");
  await sees(".note", "of 20");
  await isSound();
  await page.goBack();
  await focused("note1.txt");

  // One output, cut twice.
  const build = page.locator(".conversation summary", { hasText: "$ sh build.sh" });
  await build.first().click();
  await keyTo("beside its original");
  await sees(".row.same", /^error: the basket is emptyerror: the basket is empty$/);
  await sees(".row.same", "fetching 100%");
  await sees(".row", /error: refused \[masked.*masked$/);
  await sees(".notice", "The model got the real text of 1 line");
  assert.doesNotMatch(await page.innerText("main"), /MadeUp|last run/);
  await isSound();
  await page.goBack();
  await build.first().click();
  await build.last().click();
  await keyTo("beside its original");
  await sees(".written", "last run");
  await sees(".note", "At other runs");
  await page.goBack();

  await sees("h1", "Go.");
  if (await page.locator(".pager").count()) await page.click(".pager a:last-child");
  await page.click(".started a");
  await sees(".note", "Subagent of");
  await sees(".said.assistant", "Helped.");
}

const faults = [];
let screenshots = 0;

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
    page = await browser.newPage();
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(`a script ran: ${dialog.message()}`));
    page.on("console", (line) => line.text().startsWith("Failed to load resource") || faults.push(line.text()));
    page.on("request", (request) => {
      const asked = request.url();
      if (!(sites.some((site) => asked.startsWith(site)) || asked.startsWith("file:")) || asked.endsWith("/planted"))
        faults.push(asked);
    });
    await open();
    await sees("h1", "Savings");
    assert.equal(page.url(), `${sites[0]}#/savings`);
    await { empty, history, many, client }[scene]();
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

main().catch((error) => {
  console.error(error, faults);
  process.exitCode = 1;
});
