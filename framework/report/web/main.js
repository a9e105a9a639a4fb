// Puts the page together from the data that page.cpp wrote into it.

import { fill, html } from "./elements.js";
import { failuresSection, overview } from "./overview.js";
import { resultSections } from "./results.js";

/** @param {string} name */
function readData(name) {
  return JSON.parse(document.getElementById(`${name}-data`)?.textContent ?? "null");
}

/**
 * @param {HTMLElement} main
 * @param {import("./summary").Summary} summary
 */
function showReport(main, summary) {
  document.title = `${summary.model}: simulation report`;
  const links = html("nav");
  fill(
    main,
    overview(summary),
    links,
    summary.failures.length > 0 && failuresSection(summary),
    resultSections(summary),
  );
  for (const { id, firstChild } of main.querySelectorAll("section")) {
    links.append(html("a", { href: `#${id}` }, firstChild?.textContent));
  }
}

showReport(document.getElementsByTagName("main")[0], readData("summary"));
