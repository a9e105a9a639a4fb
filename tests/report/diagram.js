import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, press, runModel, useReport, withData } from "./browser.js";

/** @param {import("playwright-core").Page} page */
function agentNames(page) {
  return page.locator(".agent > .name").allTextContents();
}

// All queries are spam, so the site drops each one.
const spam = runModel("samples/client_server", [
  "--set",
  "network.client.queries=50",
  "--set",
  "network.client.spam=1",
]);

test("agents close and open, and a closed one owns the drops inside it", () =>
  useReport(spam.report, async (page) => {
    const dropper = page.locator(".agent:has(> text.drops) > .name");
    assert.deepEqual(await agentNames(page), ["network", "client", "server", "site", "database"]);
    assert.equal(await dropper.textContent(), "site");

    await press(page, "Close network.server");
    assert.deepEqual(await agentNames(page), ["network", "client", "server"]);
    assert.equal(await dropper.textContent(), "server");
    assert.equal(await page.locator("text.drops").textContent(), "50 dropped");

    await page.getByRole("button", { name: "Open network.server" }).press("Enter");
    assert.equal((await agentNames(page)).length, 5);
  }));

test("a connection shows its messages each way and its delay, and an agent its ports", () =>
  useReport(spam.report, async (page) => {
    await press(page, "Close all");
    assert.deepEqual(await page.locator(".wire text").allTextContents(), ["50 →", "0 ←", "20ms"]);
    await press(page, "network.client");
    assert.deepEqual(await cellsOf(page, ".details"), [["line", "Reply", "Query", "0", "50", ""]]);
  }));

test("several top-level agents are all drawn, and their paths stay whole", () => {
  const agent = { parent: null, type: "Box", island: false, folded: false, count: 1, hidden: 0 };
  const port = { receives: "int", sends: "int", received: 7, sent: 7, drops: {} };
  const report = withData(spam.report, "picture", {
    agents: ["network", "bank"].map((name) => ({ ...agent, name, path: name, parts: [] })),
    ports: [0, 1].map((id) => ({ ...port, agent: id, name: "line" })),
    connections: [{ from: 0, to: 1, bothWays: false, messages: 7, count: 1, delay: null }],
    addressed: [],
    omitted: {},
  });
  return useReport(report, async (page) => {
    assert.deepEqual(await agentNames(page), ["network", "network", "bank"]);
    assert.deepEqual(await page.locator(".wire text").allTextContents(), ["7"]);
    assert.equal((await cellsOf(page, "#statistics"))[0][0], "network.client.asked");
  });
});

test("the diagram zooms, and fits again", () =>
  useReport(spam.report, async (page) => {
    const width = async () => (await page.locator(".face").first().boundingBox())?.width ?? NaN;
    const fitted = await width();
    await press(page, "Zoom in");
    assert.ok((await width()) > 1.3 * fitted);
    await press(page, "Fit");
    assert.equal(await width(), fitted);
  }));

test("large populations are folded into one box each", () => {
  const { report } = runModel("samples/supply_network", [
    "--until",
    "2d",
    "--set",
    "network.regionCount=50",
  ]);
  return useReport(report, async (page) => {
    await press(page, "Open all");
    assert.deepEqual(await agentNames(page), [
      "network",
      "plant",
      "regions[*]",
      "warehouse",
      "depots[*]",
    ]);
    assert.equal(await page.getByText("Depot × 300").count(), 1);
  });
});
