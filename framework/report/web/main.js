// Puts the page together from the data that page.cpp wrote into it.

import { modelSection } from "./diagram.js";
import { fill, html } from "./elements.js";
import { scenarioName, setTopLevel } from "./format.js";
import { failuresSection, overview } from "./overview.js";
import { resultSections } from "./results.js";
import { sequenceSection } from "./sequence.js";

/** @param {string} name */
function readData(name) {
  return JSON.parse(document.getElementById(`${name}-data`)?.textContent ?? "null");
}

/**
 * @param {import("./summary").Summary} summary
 * @param {import("./picture").Picture | null} picture
 * @param {import("./excerpt").Excerpt | null} excerpt
 */
function showReport(summary, picture, excerpt) {
  // A scenario is named in the order of the sweeps, as the program prints it.
  for (const scenario of summary.scenarios) {
    scenario.parameters = Object.fromEntries(
      summary.sweeps.map(({ path }) => [path, scenario.parameters[path]]),
    );
  }
  const top = picture?.agents.filter(({ parent }) => parent === null);
  setTopLevel(top?.map(({ name }) => name) ?? [summary.model]);
  document.title = `${summary.model}: simulation report`;
  const baseline =
    summary.scenarios.length > 1 ? ` with ${scenarioName(summary.scenarios[0])}` : "";
  const source = summary.runs > 1 ? ` in the first run${baseline}` : "";
  const model = picture?.agents.length ? modelSection(picture, summary.model, source) : null;
  const sequence = excerpt && sequenceSection(excerpt, source);
  const links = html("nav");
  const main = document.getElementsByTagName("main")[0];
  fill(
    main,
    overview(summary),
    links,
    summary.failures.length > 0 && failuresSection(summary),
    model?.element,
    resultSections(summary),
    sequence?.element,
  );
  for (const { id, firstChild } of main.querySelectorAll("section")) {
    links.append(html("a", { href: `#${id}` }, firstChild?.textContent));
  }
  model?.start();
  sequence?.start();
}

showReport(readData("summary"), readData("picture"), readData("sequence"));
