// What was run, and what went wrong.

import { factList, html, note, section } from "./elements.js";
import { counted, formatNumber, formatPercent, formatSpan, scenarioName } from "./format.js";
import { table } from "./table.js";

/** @import { Summary } from "./summary" */

/** @param {Summary} summary */
function warningsOf({ partial, failedRuns, runs, precision, unusedParameters }) {
  const warnings = [];
  if (partial) warnings.push("This was stopped early, so the results are partial.");
  if (failedRuns > 0) {
    const failed = `${formatNumber(failedRuns)} of ${counted(runs, "run")} failed.`;
    warnings.push(`${failed} The statistics leave out failed runs.`);
  }
  for (const { statistic, halfWidth, relative } of precision.filter(({ reached }) => !reached)) {
    const wanted = relative ? formatPercent(halfWidth) : formatNumber(halfWidth);
    warnings.push(
      `The precision of ± ${wanted} was not reached for ${statistic || "all statistics"}.`,
    );
  }
  if (unusedParameters.length > 0) {
    warnings.push(`These were set but never used: ${unusedParameters.join(", ")}.`);
  }
  return warnings;
}

/** @param {Summary} summary */
export function overview(summary) {
  const { scenarios, seed, warmUpSeconds, command } = summary;
  const end = d3.mean(scenarios, (scenario) => scenario.endSeconds);
  const events = d3.sum(scenarios, (scenario) => (scenario.events ?? 0) * scenario.runs);
  const settings = Object.entries(summary.settings).map(([path, value]) => `${path} = ${value}`);
  return html(
    "header",
    {},
    note(`Simulation report · Skerry ${summary.version}`),
    html("h1", {}, summary.model),
    factList([
      ["Scenarios", scenarios.length > 1 && formatNumber(scenarios.length)],
      ["Replications", formatNumber(summary.replications)],
      [summary.runs > 1 ? "Mean run length" : "Run length", end !== undefined && formatSpan(end)],
      ["Warm-up", warmUpSeconds > 0 && formatSpan(warmUpSeconds)],
      ["Events", formatNumber(events)],
      // JavaScript has rounded a larger one.
      ["Seed", Number.isSafeInteger(seed) && String(seed)],
    ]),
    settings.length > 0 && note(`Settings: ${settings.join(", ")}`),
    command && note("To repeat it: ", html("code", {}, command)),
    ...warningsOf(summary).map((warning) => html("p", { className: "warning" }, warning)),
  );
}

/** @param {Summary} summary */
export function failuresSection({ failures, failedRuns, scenarios }) {
  return section(
    "failures",
    "Failed runs",
    failedRuns > failures.length &&
      note(`The first ${failures.length} of ${formatNumber(failedRuns)}.`),
    table(
      failures,
      [
        scenarios.length > 1 && {
          title: "Scenario",
          cell: (failure) => scenarioName(scenarios[failure.scenario]),
        },
        {
          title: "Replication",
          className: "number",
          cell: (failure) => String(failure.replication),
        },
        {
          title: "Error, and the command that repeats it",
          cell: ({ error, command }) =>
            html("div", {}, html("div", {}, error), command && html("code", {}, command)),
        },
      ],
      5,
    ),
  );
}
