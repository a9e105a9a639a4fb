// The tables of one scenario's statistics and drops.

import { html, note, pathLabel } from "./elements.js";
import {
  counted,
  formatDrops,
  formatEstimate,
  formatIn,
  formatNumber,
  formatPercent,
  innerPath,
  unitOf,
} from "./format.js";
import { table } from "./table.js";

/** @import { Column } from "./table.js" */
/** @import { Estimate, Scenario, Statistic, Summary } from "./summary" */

/**
 * Whether an interval leaves out zero.
 * @param {Estimate | undefined} estimate
 */
export function isClear(estimate) {
  return (estimate?.low ?? 0) > 0 || (estimate?.high ?? 0) < 0;
}

/**
 * @param {Estimate | undefined} difference
 * @param {import("./format.js").Unit} unit
 */
export function differenceLabel(difference, unit) {
  if (!difference) return null;
  const { mean, halfWidth } = formatEstimate(difference, unit);
  const text = `${(difference.mean ?? 0) > 0 ? "+" : ""}${mean} ${halfWidth}`;
  return html("span", { className: isClear(difference) ? "clear" : "faint" }, text);
}

/**
 * What the main figure of a statistic is.
 * @param {Statistic} statistic
 */
export function figureName({ kind }) {
  return { counter: "count", tally: "mean", level: "time average" }[kind];
}

/** @param {Statistic} statistic */
function mergeName({ kind, members }) {
  const merge = { counter: "sum of", tally: "pooled from", level: "mean of" }[kind];
  return members > 1 ? `, ${merge} ${counted(members, "member")}` : "";
}

const otherFigures = {
  count: "Count",
  deviation: "Deviation",
  min: "Min",
  p50: "Median",
  p95: "95th pct.",
  max: "Max",
};

/** @param {Statistic} statistic */
function countedNothing({ kind, estimate, difference }) {
  return kind === "counter" && estimate.mean === 0 && !difference?.mean;
}

/**
 * @param {Summary} summary
 * @param {Scenario} scenario
 * @param {(path: string) => boolean} matches
 */
export function statisticsTable({ confidence }, scenario, matches) {
  if (scenario.runs === 0) return note("No run of this scenario has succeeded.");
  const all = Object.entries(scenario.statistics).map(([path, rest]) => ({ path, ...rest }));
  if (all.length === 0) return note("The model has no statistics.");
  const rows = all.filter(({ path }) => matches(path));
  if (rows.length === 0) return note("No statistic matches the search.");
  rows.sort((a, b) => Number(countedNothing(a)) - Number(countedNothing(b)));

  const many = scenario.runs > 1;
  const compared = all.some((row) => row.difference);
  /** @typedef {(typeof all)[0]} Row */
  /** @type {(row: Row, name: string) => Estimate | undefined} */
  const other = (row, name) => (name === row.figure ? undefined : row.figures?.[name]);
  /** @param {Row} row */
  const shown = (row) => formatEstimate(row.estimate, unitOf([row]));
  /** @type {(Column<Row> | false)[]} */
  const columns = [
    { title: "Statistic", cell: (row) => pathLabel(innerPath(row.path)) },
    {
      title: "Figure",
      className: "faint unbroken",
      cell: (row) => figureName(row) + mergeName(row),
    },
    { title: "Value", className: "number main", cell: (row) => shown(row).mean },
    many && {
      title: "",
      className: "unbroken",
      cell: (row) => shown(row).halfWidth,
    },
    many && {
      title: `${formatPercent(confidence)} interval`,
      className: "number",
      cell: (row) => shown(row).interval,
    },
    compared && {
      title: "From baseline",
      className: "number",
      cell: (row) => differenceLabel(row.difference, unitOf([row])),
    },
  ];
  for (const [name, title] of Object.entries(otherFigures)) {
    if (!all.some((row) => other(row, name))) continue;
    /** @param {Row} row */
    const cell = (row) => {
      const figure = other(row, name);
      return (
        figure &&
        (name === "count" ? formatNumber(figure.mean) : formatIn(figure.mean, unitOf([row])))
      );
    };
    columns.push({ title, className: "number faint", cell });
  }
  const method = many
    ? `Each figure is the mean over ${counted(scenario.runs, "run")}, with a Student-t interval.`
    : "These are the figures of one run. Intervals need two or more replications.";
  const units = " A time without a unit is in seconds, unless the model gave a plain number.";
  return html("div", {}, note(method, units), table(rows, columns, 25));
}

/**
 * @param {Scenario} scenario
 * @param {(path: string) => boolean} matches
 */
export function dropsTable({ drops, runs }, matches) {
  const rows = Object.entries(drops).filter(([path]) => matches(path));
  if (rows.length === 0) return null;
  const title = runs > 1 ? `Dropped messages, in all ${counted(runs, "run")}` : "Dropped messages";
  return html(
    "div",
    {},
    html("h3", {}, title),
    table(rows, [
      { title: "Port", cell: ([path]) => pathLabel(innerPath(path)) },
      { title: "Count and cause", cell: ([, byCause]) => formatDrops(byCause) },
    ]),
  );
}
