// What all plots share: the frame, the axes, the colours and the legend.

import { html, pathLabel } from "./elements.js";
import { formatNumber, innerPath, shorten } from "./format.js";

/** @typedef {d3.Selection<SVGGElement, undefined, null, undefined>} Layer */

export const plotArea = { width: 400, height: 240, left: 58, right: 382, top: 10, bottom: 196 };
/** For a plot that takes two columns. */
export const widePlotArea = { ...plotArea, width: 837, right: 819 };

/** @typedef {typeof plotArea} PlotArea */

export const palette = [
  "#2563a8",
  "#e07b1a",
  "#2e9464",
  "#c2413f",
  "#7d58b5",
  "#1aa3b8",
  "#8c6144",
  "#d162a6",
  "#8f9420",
  "#66717e",
  "#12305c",
  "#e0b400",
];

/**
 * A scale over the values, which has some extent even if they are all the same.
 * @param {(number | null)[]} values
 * @param {[number, number]} range
 */
export function scaleOver(values, range) {
  const low = d3.min(values, (value) => value) ?? 0;
  const high = d3.max(values, (value) => value) ?? 0;
  const margin = low === high ? Math.abs(low) / 10 || 1 : 0;
  return d3
    .scaleLinear()
    .domain([low === 0 ? 0 : low - margin, high + margin])
    .range(range);
}

/** @param {(number | null)[]} values */
export function verticalScale(values) {
  const scale = scaleOver(values, [plotArea.bottom, plotArea.top]);
  const [low, high] = scale.domain();
  scale.nice(5);
  // An interval that only just passes zero does not earn a whole step below it.
  return low < 0 && -low < high / 20 ? scale.domain([low, scale.domain()[1]]) : scale;
}

/**
 * @param {string} title
 * @param {import("./format.js").Unit} unit
 */
export function withUnit(title, { name }) {
  return name ? `${title}, in ${name}` : title;
}

/** @typedef {{at: number, label: string}} Tick */

/**
 * @param {d3.ScaleLinear<number, number>} scale
 * @returns {Tick[]}
 */
export function roundTicks(scale) {
  return scale.ticks(5).map((value) => ({
    at: scale(value) ?? 0,
    label: Math.abs(value) >= 1e6 ? d3.format(".6~s")(value) : formatNumber(value, 7),
  }));
}

/**
 * A figure with axes, and the layer in which to draw.
 * @param {{path: string, kind: string, caption: string, xTitle: string, xTicks: Tick[],
 *   yTicks: Tick[], legend?: {label: string, colour: string}[], area?: PlotArea}} frame
 */
export function plotFrame({
  path,
  kind,
  caption,
  xTitle,
  xTicks,
  yTicks,
  legend = [],
  area = plotArea,
}) {
  const { width, height, left, right, bottom } = area;
  const svg = d3.create("svg").attr("viewBox", `0 0 ${width} ${height}`);
  svg.attr("role", "img").attr("aria-label", `${path}: ${caption}`);
  const axes = svg.append("g").attr("class", "axes");
  for (const { at, label } of yTicks) {
    axes.append("path").attr("class", "rule").attr("d", `M${left},${at}H${right}`);
    axes
      .append("text")
      .attr("class", "end")
      .attr("x", left - 6)
      .attr("y", at)
      .text(label);
  }
  axes.append("path").attr("d", `M${left},${bottom}H${right}`);
  for (const { at, label } of xTicks) {
    axes.append("path").attr("d", `M${at},${bottom}v4`);
    axes
      .append("text")
      .attr("x", at)
      .attr("y", bottom + 14)
      .text(shorten(label, 12));
  }
  axes
    .append("text")
    .attr("x", (left + right) / 2)
    .attr("y", height - 10)
    .text(shorten(xTitle, 56));

  const keys = legend.map(({ label, colour }) => {
    const swatch = html("i");
    swatch.style.background = colour;
    return html("li", {}, swatch, label);
  });
  const figure = html(
    "figure",
    { className: area === plotArea ? kind : `${kind} wide` },
    html("figcaption", {}, pathLabel(innerPath(path)), html("small", {}, caption)),
    svg.node(),
    keys.length > 1 && html("ul", { className: "legend" }, ...keys),
  );
  return { figure, layer: svg.append("g") };
}
