import assert from "node:assert/strict";
import { test } from "node:test";
import { press, runModel, useReport } from "./browser.js";

const { report, summary } = runModel(
  "samples/client_server",
  ["--set", "network.client.queries=20"],
  { traced: true },
);

test("a picked query is followed to where it is dropped", () =>
  useReport(report, async (page) => {
    await page.locator(".captions button", { hasText: "cheap watches" }).first().click();
    const places = ["client · line", "server · line", "server.site · line"];
    assert.deepEqual(await page.locator(".route li button").allTextContents(), places);
    assert.match(await page.locator(".route li").last().innerText(), /dropped: filter/);
    assert.equal(await page.locator(".chart g.picked .line").count(), 2);

    await page.getByLabel("Only the picked route").check();
    assert.deepEqual(await page.locator(".lifelines b").allTextContents(), [
      "client",
      "server",
      "site",
    ]);
    assert.equal(await page.locator(".captions .step").count(), 3);
  }));

test("the trace is searched, and shows events on request", () =>
  useReport(report, async (page) => {
    const blocked = summary.scenarios[0].statistics["network.server.site.blocked"].estimate.mean;
    assert.ok(blocked);
    await page.getByLabel("Search the trace").fill("dropped");
    assert.equal(await page.locator(".captions .step").count(), blocked);

    await page.getByLabel("Search the trace").fill("client.calls");
    assert.equal(await page.locator(".captions .step").count(), 0);
    await page.getByLabel("Show events").check();
    assert.equal(await page.locator(".captions .event").count(), 20);
  }));

test("a part is found again after the machine that kept it, and a hop is scrolled to", () =>
  useReport(
    runModel("samples/factory", ["--until", "2d"], { traced: true }).report,
    async (page) => {
      const chart = page.locator(".chart");
      await chart.evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
      await press(page, "saw · in");
      assert.equal(await chart.evaluate((pane) => pane.scrollTop), 0);

      await press(page, "Find this text");
      assert.deepEqual(await page.locator(".lifelines b").allTextContents(), [
        "office",
        "saw",
        "press",
        "booth",
      ]);
      assert.equal(await page.locator(".captions .step").count(), 4);
    },
  ));
