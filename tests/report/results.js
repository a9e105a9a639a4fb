import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, press, runModel, useReport, withData } from "./browser.js";

/** @import { Bin, Estimate } from "../../framework/report/web/summary" */

const { report, summary } = runModel("samples/factory", [
  ...["--until", "7d", "--replications", "5"],
  ...[
    "--sweep",
    "factory.press.cycle=8min,11min,14min",
    "--sweep",
    "factory.office.contract=9000,10000",
  ],
]);
const leadHours = summary.scenarios.map(({ statistics }) => statistics["factory.office.leadHours"]);

/**
 * Checks a text such as "1.23 ± 0.45", which is rounded at the second digit of the half-width.
 * @param {string} text
 * @param {Estimate | undefined} estimate
 */
function assertShows(text, estimate) {
  assert.ok(estimate?.mean && estimate.halfWidth);
  const [mean, halfWidth] = text.replace("−", "-").split("±").map(Number);
  const error = Math.max(Math.abs(mean - estimate.mean), Math.abs(halfWidth - estimate.halfWidth));
  assert.ok(error <= estimate.halfWidth / 20, `${text} for ${JSON.stringify(estimate)}`);
}

test("a search narrows the statistics and the plots", () =>
  useReport(report, async (page) => {
    const search = page.getByLabel("Search the statistics");
    const names = async () => (await cellsOf(page, "#statistics")).map(([name]) => name);
    assert.equal((await names()).length, Object.keys(summary.scenarios[0].statistics).length);
    assert.equal(await page.locator("#plots figure").count(), 2);

    await search.fill("BROKEN pr");
    assert.deepEqual(await names(), ["press.broken"]);
    assert.deepEqual(await page.locator("figure .path").allTextContents(), ["press.broken"]);

    await search.fill("no such thing");
    assert.match(await page.locator("#statistics").innerText(), /No statistic matches/);
  }));

test("each scenario shows the summary's mean, interval and paired difference", () =>
  useReport(report, async (page) => {
    await page.getByLabel("Search the statistics").fill("leadHours");
    await page.getByLabel("Scenario", { exact: true }).selectOption({ index: 4 });
    const [[, , mean, halfWidth, , difference]] = await cellsOf(page, "#statistics");
    assertShows(`${mean}${halfWidth}`, leadHours[4].estimate);
    assertShows(`${difference}`, leadHours[4].difference);

    const rows = await cellsOf(page, "#scenarios");
    assert.equal(rows[0][4], "baseline");
    assertShows(`${rows[2][4]}`, leadHours[2].difference);
    // The contract makes no difference within a week.
    assert.equal(await page.locator("#scenarios span.clear").count(), 4);
  }));

test("a sweep is plotted against either parameter, with a line for each value of the other", () =>
  useReport(report, async (page) => {
    await press(page, "Show more");
    assert.equal(
      await page.locator(".sweep").count(),
      Object.keys(summary.scenarios[0].statistics).length,
    );
    await page.getByLabel("Search the statistics").fill("leadHours");
    assert.equal(await page.locator(".sweep .course").count(), 2);
    assert.equal(await page.locator(".sweep .whisker").count(), 6);
    const dots = page.locator(".sweep circle");
    const [quick, usual, slow] = await dots.evaluateAll((all) =>
      all.map((dot) => dot.getBoundingClientRect()),
    );
    assert.ok(quick.x < usual.x && usual.x < slow.x && quick.y > usual.y && usual.y > slow.y);

    await page.getByLabel("Plot against").selectOption("office.contract");
    assert.equal(await page.locator(".sweep .course").count(), 3);
    assert.equal(await page.locator(".series .course").count(), 0);
    await page.getByLabel("Search the statistics").fill("backlog");
    assert.equal(await page.locator(".series .course").count(), 6);
  }));

const { report: troubledClinic } = runModel(
  "samples/clinic",
  [
    ...["--until", "2d", "--replications", "3"],
    ...["--sweep", "clinic.treatment.roomCount=5"],
    ...["--sweep", "clinic.treatment.dayDoctors=-1,1,4"],
  ],
  { status: 1 },
);

test("if every run of the baseline fails, the page begins with a scenario that has results", () =>
  useReport(troubledClinic, async (page) => {
    assert.equal(
      await page.getByLabel("Scenario", { exact: true }).inputValue(),
      "treatment.roomCount = 5, treatment.dayDoctors = 1",
    );
    assert.match(await page.locator("#scenarios").innerText(), /No run of the baseline/);
    assert.match(await page.locator(".sweep .path").first().innerText(), /^treatment\./);
  }));

test("counters that stayed at zero come last", () =>
  useReport(troubledClinic, async (page) => {
    await page.getByLabel("Search the statistics").fill("consultation.delay");
    const zeros = (await cellsOf(page, "#statistics")).map(([, , value]) => value === "0");
    assert.ok(zeros.includes(true) && zeros.includes(false));
    assert.deepEqual(zeros, [...zeros].sort());
  }));

test("a time is shown in a unit that suits it, in the tables and in the plots", () => {
  const sweep = "clinic.treatment.dayDoctors=3,4";
  const clinic = runModel("samples/clinic", ["--until", "2d", "--sweep", sweep]);
  const stay = clinic.summary.scenarios[0].statistics["clinic.stay.time"];
  return useReport(clinic.report, async (page) => {
    await page.getByLabel("Search the statistics").fill("stay.time");
    const [[, , value]] = await cellsOf(page, "#statistics");
    const [[, , compared]] = await cellsOf(page, "#scenarios");
    assert.equal(value, `${Number(((stay.estimate.mean ?? 0) / 60).toPrecision(4))}\u00a0min`);
    assert.equal(compared, value);
    assert.equal(await page.locator(".sweep small").innerText(), "mean, in min");
    assert.match(`${await page.locator(".histogram svg").textContent()}`, /time, in min/);
  });
});

test("a copied command keeps its spaces and line ends", () => {
  const command = "factory --set 'factory.motto=a  b\nc'";
  return useReport(withData(report, "summary", { ...summary, command }), async (page) => {
    await page.locator("header code").click();
    assert.equal(await page.evaluate(() => String(getSelection())), command);
  });
});

/**
 * The share that each bar of a histogram shows.
 * @param {Bin[]} bins
 * @param {string[]} expected
 */
function assertBars(bins, expected) {
  const scenarios = [{ ...summary.scenarios[0], plots: { "factory.values": { bins } } }];
  return useReport(withData(report, "summary", { ...summary, scenarios }), async (page) => {
    const titles = await page.locator(".bar title").allTextContents();
    assert.deepEqual(
      titles.map((title) => title.split(": ")[1]),
      expected,
    );
  });
}

test("a histogram's uneven bins are drawn as bars of one width", () =>
  assertBars(
    [
      { min: 0, max: 3.75, count: 15 },
      { min: 3.75, max: 9.9999999, count: 25 },
    ],
    Array(50).fill("2%"),
  ));

test("a histogram of whole numbers has a bar for each", () =>
  assertBars(
    [
      { min: 1, max: 1, count: 3 },
      { min: 3, max: 5, count: 3 },
    ],
    ["50%", "0%", "16.67%", "16.67%", "16.67%"],
  ));

test("a histogram of one value has one bar", () =>
  assertBars([{ min: 0.3, max: 0.3, count: 7 }], ["100%"]));

test("a sweep of more than 100 scenarios, whose summary has fewer figures, is shown in parts", () => {
  const sweep = `factory.office.contract=${Array.from({ length: 101 }, (_, index) => index + 1)}`;
  return useReport(
    runModel("samples/factory", ["--until", "1d", "--sweep", sweep]).report,
    async (page) => {
      await page.getByLabel("Search the statistics").fill("office.ordered");
      assert.equal(await page.locator(".sweep circle").count(), 101);
      assert.equal((await cellsOf(page, "#scenarios")).length, 16);
      await press(page, "Show more");
      assert.equal((await cellsOf(page, "#scenarios")).length, 48);
    },
  );
});
