// The scenarios side by side: paired differences, and plots along a sweep.

import { chooser } from "./controls.js";
import { fill, html, note } from "./elements.js";
import {
  formatEstimate,
  formatNumber,
  formatPercent,
  innerPath,
  scenarioName,
  unitOf,
} from "./format.js";
import { scaleOver } from "./plot.js";
import { differenceLabel, isClear } from "./statistics.js";
import { sweepLines, sweepPlot } from "./sweep_plot.js";
import { showInParts, table } from "./table.js";

/** @import { Estimate, Scenario, Summary } from "./summary" */

/**
 * The paths of all statistics. Those that the sweeps change most, for their size, come first; a
 * change that may be chance counts for nothing. If the baseline lacks a statistic, the first
 * scenario that has it stands in.
 * @param {Scenario[]} scenarios
 */
export function pathsByResponse(scenarios) {
  /** @type {Map<string, number>} */
  const responses = new Map();
  /** @type {Map<string, Estimate>} */
  const firsts = new Map();
  for (const { statistics } of scenarios) {
    for (const [path, { estimate, difference }] of Object.entries(statistics)) {
      const first = firsts.get(path) ?? estimate;
      if (estimate.mean !== null) firsts.set(path, first);
      const mean = estimate.mean ?? 0;
      const change = difference?.mean ?? (estimate.mean === null ? 0 : mean - (first.mean ?? 0));
      const chance =
        difference?.halfWidth ?? Math.hypot(estimate.halfWidth ?? 0, first.halfWidth ?? 0);
      const sure = Math.max(0, Math.abs(change) - chance);
      const response = sure && sure / (Math.abs(mean) + Math.abs(mean - change));
      responses.set(path, Math.max(response, responses.get(path) ?? 0));
    }
  }
  return [...responses].sort((a, b) => b[1] - a[1]).map(([path]) => path);
}

/**
 * An interval as a bar beside the line of no difference.
 * @param {Estimate | undefined} difference
 * @param {d3.ScaleLinear<number, number>} x
 */
function intervalBar(difference, x) {
  const svg = d3.create("svg").attr("class", "interval").attr("width", 260).attr("height", 20);
  svg
    .append("path")
    .attr("class", "zero")
    .attr("d", `M${x(0)},-6V26`);
  if (difference && difference.mean !== null) {
    const { low, mean, high } = difference;
    const bar = svg.append("g").classed("clear", isClear(difference));
    bar.append("path").attr("d", `M${x(low ?? mean)},10H${x(high ?? mean)}`);
    bar
      .append("circle")
      .attr("cx", x(mean) ?? 0)
      .attr("cy", 10)
      .attr("r", 3);
  }
  return svg.node();
}

/**
 * @param {Summary} summary
 * @param {string} path
 */
function differencesTable({ scenarios, confidence, replications }, path) {
  const rows = scenarios.map((scenario) => ({
    scenario,
    estimate: scenario.statistics[path]?.estimate,
    difference: scenario.statistics[path]?.difference,
  }));
  const unit = unitOf(scenarios.map(({ statistics }) => statistics[path]));
  const ends = rows.flatMap(({ difference: d }) => (d ? [d.low, d.mean, d.high] : []));
  const x = scaleOver([0, ...ends], [8, 252]);
  return table(
    rows,
    [
      { title: "Scenario", cell: (row) => scenarioName(row.scenario) },
      { title: "Runs", className: "number faint", cell: (row) => formatNumber(row.scenario.runs) },
      {
        title: "Value",
        className: "number main",
        cell: ({ estimate }) => estimate && formatEstimate(estimate, unit).mean,
      },
      {
        title: "",
        className: "unbroken",
        cell: ({ estimate }) => estimate && formatEstimate(estimate, unit).halfWidth,
      },
      {
        title: "Paired difference",
        className: "number",
        cell: (row) =>
          row.scenario === scenarios[0] ? "baseline" : differenceLabel(row.difference, unit),
      },
      {
        title: replications > 1 ? `Its ${formatPercent(confidence)} interval` : "",
        cell: (row) => intervalBar(row.difference, x),
      },
    ],
    16,
  );
}

/**
 * Returns what draws the comparison, and keeps the reader's choices from one drawing to the next.
 * @param {Summary} summary
 */
export function comparisonView(summary) {
  const { sweeps } = summary;
  const hasIntervals = summary.replications > 1;
  const ranked = pathsByResponse(summary.scenarios);
  let along = sweeps[0];
  let compared = ranked[0];

  /**
   * @param {Scenario} chosen
   * @param {(path: string) => boolean} matches
   */
  return (chosen, matches) => {
    const paths = ranked.filter(matches);
    if (paths.length === 0) return note("There is no statistic to compare.");

    const plots = html("div");
    /** @param {number} index */
    const plotAlong = (index) => {
      along = sweeps[index];
      const { lines, held } = sweepLines(summary, along, chosen);
      const grid = html("div", { className: "plots" });
      const offer = showInParts(grid, paths, 6, (path) => sweepPlot(path, along, lines));
      const others = held.map(({ path }) => `${innerPath(path)} = ${chosen.parameters[path]}`);
      fill(plots, others.length > 0 && note(`With ${others.join(", ")}.`), grid, offer);
    };
    plotAlong(sweeps.indexOf(along));

    const differences = html("div");
    /** @param {number} index */
    const compare = (index) => {
      compared = paths[index];
      fill(differences, differencesTable(summary, compared));
    };
    compare(Math.max(0, paths.indexOf(compared)));

    const names = sweeps.map(({ path }) => innerPath(path));
    return html(
      "div",
      {},
      note(
        "The statistics that respond most to the sweep come first.",
        hasIntervals && " Whiskers are intervals.",
      ),
      sweeps.length > 1 && chooser("Plot against", names, sweeps.indexOf(along), plotAlong),
      plots,
      html("h3", {}, "Paired differences"),
      note(
        "Each replication is compared with the same one of the baseline, which drew the same ",
        "random numbers.",
        hasIntervals && " A difference is in bold if its interval leaves out zero.",
      ),
      summary.scenarios[0].runs === 0 &&
        note("No run of the baseline has succeeded. To compare, put another value first."),
      chooser("Statistic", paths.map(innerPath), paths.indexOf(compared), compare),
      differences,
    );
  };
}
