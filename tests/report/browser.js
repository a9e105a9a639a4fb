// Runs a model's program, and opens its report in headless Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, Page } from "playwright-core" */
/** @import { Summary } from "../../framework/report/web/summary" */

const { SKERRY_BUILD: build, SKERRY_CHROMIUM: executablePath } = process.env;
assert.ok(build && executablePath, "CTest sets SKERRY_BUILD and SKERRY_CHROMIUM");
const scratch = mkdtempSync(join(tmpdir(), "skerry-report-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @type {Promise<Browser> | undefined} */
let browser;

export async function closeBrowser() {
  await (await browser)?.close();
}

/**
 * @param {string} program its path in the build folder
 * @param {string[]} options
 */
export function runModel(program, options, { traced = false, status = 0 } = {}) {
  const folder = mkdtempSync(join(scratch, "run-"));
  const trace = traced ? ["--trace", "trace"] : [];
  const run = spawnSync(`${build}/${program}`, [...options, ...trace, "--out", "out"], {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(run.status, status, run.error ?? run.stderr);
  /** @type {Summary} */
  const summary = JSON.parse(readFileSync(join(folder, "out/summary.json"), "utf8"));
  return { report: join(folder, "out/report.html"), summary };
}

/**
 * A copy of a report with one of its blocks of data replaced.
 * @param {string} report
 * @param {"summary" | "picture"} name
 * @param {object} data
 */
export function withData(report, name, data) {
  const copy = join(mkdtempSync(join(scratch, "copy-")), "report.html");
  const block = new RegExp(`(?<=id="${name}-data">)[^<]*`);
  writeFileSync(
    copy,
    readFileSync(report, "utf8").replace(block, () => JSON.stringify(data)),
  );
  return copy;
}

/**
 * Lets `use` work with a report, and fails if the page complains or asks for anything but itself.
 * @param {string} report
 * @param {(page: Page, complaints: string[]) => Promise<void>} use
 */
export async function useReport(report, use) {
  browser ??= chromium.launch({ executablePath });
  const page = await (
    await browser
  ).newPage({ offline: true, viewport: { width: 1340, height: 900 } });
  page.setDefaultTimeout(20_000);
  const url = pathToFileURL(report).href;
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
  page.on(
    "request",
    (request) => request.url() === url || complaints.push(`asked for ${request.url()}`),
  );
  try {
    await page.goto(url);
    assert.deepEqual(complaints, []);
    await use(page, complaints);
    assert.deepEqual(complaints, []);
  } finally {
    await page.close();
  }
}

/**
 * The texts of a table's cells, row by row.
 * @param {Page} page
 * @param {string} within a selector
 */
export function cellsOf(page, within) {
  const rows = page.locator(`${within} tbody`).first().locator("tr");
  return rows.evaluateAll((all) =>
    all.map((row) => [...row.children].map((cell) => cell.textContent)),
  );
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}
