import assert from "node:assert/strict";
import { test } from "node:test";
import { runModel, useReport } from "./browser.js";

// As in tests/programs/markup.cpp.
const markup = "</script><!--<script><marquee>\"'&lt;é";

const { report } = runModel(
  "test_programs/markup",
  ["--sweep", `${markup}.writer.text=<marquee>,fail</script>`, "--replications", "2"],
  { traced: true, status: 1 },
);

test("names, values and errors that look like HTML stay text", () =>
  useReport(report, async (page) => {
    assert.equal(await page.locator("h1").textContent(), markup);
    assert.equal(await page.title(), `${markup}: simulation report`);
    await page.locator(".closed > .face").last().click();
    for (const part of [
      "#failures",
      ".diagram",
      ".details",
      "#statistics",
      "#scenarios",
      "#plots",
      ".chart",
      ".route",
    ]) {
      assert.ok((await page.locator(part).textContent())?.includes(markup), part);
    }
    assert.equal(await page.locator("marquee").count(), 0);
    assert.equal(await page.locator("script").count(), 5); // three of data, the libraries, the page's
  }));

test("failed runs are listed with the command that repeats each", () =>
  useReport(report, async (page) => {
    assert.match(await page.locator(".warning").innerText(), /2 of 4 runs failed/);
    const commands = await page.locator("#failures code").allTextContents();
    assert.equal(commands.length, 2);
    assert.match(commands[1], /--replication 1 .*fail<\/script>/);

    await page.getByLabel("Scenario", { exact: true }).selectOption({ index: 1 });
    assert.match(await page.locator("#statistics").innerText(), /No run of this scenario/);
  }));

test("the page runs no script but its own", () =>
  useReport(report, async (page, complaints) => {
    const refusal = page.waitForEvent("console");
    await page.evaluate(() => {
      const script = document.createElement("script");
      script.text = "document.title = 'changed'";
      document.body.append(script);
    });
    await refusal;
    assert.match(complaints.pop() ?? "", /Content Security Policy/);
    assert.notEqual(await page.title(), "changed");
  }));
