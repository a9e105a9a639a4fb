// Numbers, times and names as text.

/** @import { Estimate, Scenario, Statistic } from "./summary" */

/**
 * Rounds to `digits` significant digits, but keeps all of those before the point.
 * @param {number | null | undefined} value
 */
export function formatNumber(value, digits = 4) {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  let pattern = size >= 10 ** (digits - 1) ? ",.0f" : `,.${digits}~r`;
  if (size >= 1e15 || (size > 0 && size < 1e-5)) pattern = `.${digits - 1}~e`;
  return d3.format(pattern)(value).replace(/^-/, "−");
}

/** @typedef {{name: string, seconds: number}} Unit */

/** @type {Unit} */
const noUnit = { name: "", seconds: 1 };

/**
 * @param {number | null | undefined} value
 * @param {Unit} unit
 * @param {(value: number) => string} format
 */
export function formatIn(value, { name, seconds }, format = formatNumber) {
  if (value === null || value === undefined) return formatNumber(value);
  return format(value / seconds) + (name && `\u00a0${name}`);
}

/**
 * The unit in which to show a statistic, given its figures in one scenario or in several.
 * @param {(Statistic | undefined)[]} statistics
 */
export function unitOf(statistics) {
  if (!statistics.some((each) => each?.unit === "s")) return noUnit;
  return timeUnitFor(d3.max(statistics, (each) => Math.abs(each?.estimate.mean ?? 0)) || 2);
}

/**
 * The figures of an estimate, all rounded at the second digit of its half-width.
 * @param {Estimate} estimate
 * @param {Unit} unit
 */
export function formatEstimate({ mean, halfWidth, low, high }, unit) {
  const width = (halfWidth ?? 0) / unit.seconds;
  /** @param {number} value */
  const rounded = (value) => {
    if (width < 1e-8 || Math.abs(value) >= 1e15) return formatNumber(value);
    const decimals = Math.max(0, 1 - Math.floor(Math.log10(width)));
    return d3.format(`,.${decimals}f`)(value).replace(/^-/, "−");
  };
  /** @param {number | null} value */
  const format = (value) => formatIn(value, unit, rounded);
  return {
    mean: format(mean),
    halfWidth: halfWidth === null ? "" : `± ${format(halfWidth)}`,
    interval: halfWidth ? `${format(low)} to ${format(high)}` : "",
  };
}

/** @param {number} share */
export function formatPercent(share) {
  return `${formatNumber(100 * share)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

const timeUnits = [
  { name: "d", seconds: 86400 },
  { name: "h", seconds: 3600 },
  { name: "min", seconds: 60 },
  { name: "s", seconds: 1 },
  { name: "ms", seconds: 1e-3 },
  { name: "µs", seconds: 1e-6 },
];

/**
 * The largest unit of which the span holds at least two.
 * @param {number} seconds
 */
export function timeUnitFor(seconds) {
  return timeUnits.find((unit) => seconds >= 2 * unit.seconds) ?? { name: "ns", seconds: 1e-9 };
}

/** @param {number} seconds */
export function formatSpan(seconds) {
  if (seconds === 0) return "0 s";
  const unit = timeUnitFor(seconds);
  return `${formatNumber(seconds / unit.seconds)} ${unit.name}`;
}

/**
 * @param {string} text
 * @param {number} most characters
 */
export function shorten(text, most) {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}

let sharedPrefix = "";

/**
 * Has `innerPath` leave out the top-level agent, unless there are several to tell apart.
 * @param {string[]} names of the top-level agents
 */
export function setTopLevel(names) {
  sharedPrefix = names.length === 1 ? `${names[0]}.` : "";
}

/** @param {string} path */
export function innerPath(path) {
  return path.startsWith(sharedPrefix) ? path.slice(sharedPrefix.length) : path;
}

/** @param {Scenario} scenario */
export function scenarioName({ parameters }) {
  const settings = Object.entries(parameters);
  return settings.map(([path, value]) => `${innerPath(path)} = ${value}`).join(", ");
}

/** @param {Record<string, number>} byCause */
export function formatDrops(byCause) {
  const causes = Object.entries(byCause);
  return causes.map(([cause, count]) => `${formatNumber(count)} (${cause})`).join(", ");
}
