// The sections that follow the search and the choice of scenario.

import { comparisonView } from "./comparison.js";
import { chooser, matchesAll, searchBox } from "./controls.js";
import { fill, html, note, section } from "./elements.js";
import { scenarioName, unitOf } from "./format.js";
import { histogramPlot } from "./histogram_plot.js";
import { plotArea, widePlotArea } from "./plot.js";
import { seriesPlot } from "./series_plot.js";
import { dropsTable, statisticsTable } from "./statistics.js";
import { showInParts } from "./table.js";

/** @import { Scenario, Summary } from "./summary" */

/** @param {Scenario} scenario */
function plotsOf({ plots = {} }) {
  return Object.entries(plots).filter(
    ([, plot]) => ("bins" in plot ? plot.bins : plot.series).length > 0,
  );
}

/**
 * @param {Summary} summary
 * @param {Scenario} scenario
 * @param {(path: string) => boolean} matches
 */
function plotGrid({ scenarios, runs }, scenario, matches) {
  const all = plotsOf(scenario);
  if (all.length === 0) return note("The summary holds no plots for this scenario.");
  const plots = all.filter(([path]) => matches(path));
  if (plots.length === 0) return note("No time series or histogram matches the search.");
  const grid = html("div", { className: "plots" });
  const offer = showInParts(grid, plots, 6, ([path, plot]) => {
    const area =
      innerWidth >= 780 && plots.length < 3 && path === plots[0][0] ? widePlotArea : plotArea;
    return "bins" in plot
      ? histogramPlot(path, plot.bins, unitOf([scenario.statistics[path]]), area)
      : seriesPlot(path, scenarios, scenario, area);
  });
  const source =
    scenarios.length > 1 ? ` Histograms and ranges are for ${scenarioName(scenario)}.` : "";
  return html("div", {}, runs > 1 && note(`From the first replication.${source}`), grid, offer);
}

/** @param {Summary} summary */
export function resultSections(summary) {
  const { scenarios } = summary;
  const drawComparison = scenarios.length > 1 && comparisonView(summary);
  const hasPlots = scenarios.some((each) => plotsOf(each).length > 0);
  const [statistics, comparison, plots] = [html("div"), html("div"), html("div")];
  const first = scenarios.findIndex(({ runs }) => runs > 0);
  let scenario = scenarios[first] ?? scenarios[0];
  let matches = matchesAll;

  const draw = () => {
    fill(statistics, statisticsTable(summary, scenario, matches), dropsTable(scenario, matches));
    if (drawComparison) fill(comparison, drawComparison(scenario, matches));
    if (hasPlots) fill(plots, plotGrid(summary, scenario, matches));
  };
  draw();

  const search = searchBox("Search the statistics", (test) => {
    matches = test;
    draw();
  });
  const names = scenarios.map(
    (each, index) => scenarioName(each) + (index === 0 ? " (baseline)" : ""),
  );
  const choice = chooser("Scenario", names, scenarios.indexOf(scenario), (index) => {
    scenario = scenarios[index];
    draw();
  });
  return html(
    "div",
    { id: "results" },
    html("div", { className: "tools filters" }, search, drawComparison && choice),
    section("statistics", "Statistics", statistics),
    drawComparison && section("scenarios", "Scenarios", comparison),
    hasPlots && section("plots", "Time series and histograms", plots),
  );
}
