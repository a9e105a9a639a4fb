import { counted, formatNumber, formatPercent } from "./format.js";
import { plotFrame, roundTicks, scaleOver, verticalScale, withUnit } from "./plot.js";

/** @import { Bin } from "./summary" */

/**
 * Bars of one width. The bins of a histogram differ in width, so each is shared out among the bars
 * that it overlaps. Whole numbers get bars of whole widths, which would otherwise show false gaps.
 * @param {Bin[]} bins
 * @returns {Bin[]}
 */
function evenBars(bins) {
  const least = bins[0].min;
  const most = bins[bins.length - 1].max;
  const whole = bins.every(({ min, max }) => Number.isInteger(min) && Number.isInteger(max));
  const step = most > least ? d3.tickStep(least, most, 36) : Math.abs(least) / 10 || 1;
  const width = whole ? Math.max(1, step) : step;
  const reach = whole ? 0.5 : 0;
  const start = Math.floor(least / width) * width - reach;
  /** @param {number} value */
  const barAt = (value) => Math.max(0, Math.floor((value - start) / width));
  const bars = d3.range(barAt(most) + 1).map((index) => ({
    min: start + index * width,
    max: start + (index + 1) * width,
    count: 0,
  }));
  for (const { min, max, count } of bins) {
    const overlapped = bars.slice(barAt(min), barAt(max) + 1);
    for (const bar of overlapped) {
      const overlap = Math.min(max + reach, bar.max) - Math.max(min - reach, bar.min);
      bar.count +=
        overlapped.length === 1 ? count : (count * Math.max(0, overlap)) / (max - min + 2 * reach);
    }
  }
  return bars;
}

/**
 * @param {string} path
 * @param {Bin[]} bins at least one
 * @param {import("./format.js").Unit} unit
 * @param {import("./plot.js").PlotArea} area
 */
export function histogramPlot(path, bins, unit, area) {
  const bars = evenBars(
    bins.map(({ min, max, count }) => ({
      min: min / unit.seconds,
      max: max / unit.seconds,
      count,
    })),
  );
  const total = d3.sum(bins, (bin) => bin.count);
  const edges = bars.flatMap(({ min, max }) => [min, max]);
  const x = scaleOver(edges, [area.left, area.right]);
  const y = verticalScale([0, ...bars.map((bar) => (100 * bar.count) / total)]);
  const { figure, layer } = plotFrame({
    area,
    path,
    kind: "histogram",
    caption: `share of ${counted(total, "observation")}`,
    xTitle: withUnit(path.slice(path.lastIndexOf(".") + 1), unit),
    xTicks: roundTicks(x),
    yTicks: roundTicks(y).map(({ at, label }) => ({ at, label: `${label}%` })),
  });
  for (const { min, max, count } of bars) {
    layer
      .append("path")
      .attr("class", "bar")
      .attr("d", `M${x(min)},${area.bottom}V${y((100 * count) / total)}H${x(max)}V${area.bottom}`)
      .append("title")
      .text(`${formatNumber(min)} to ${formatNumber(max)}: ${formatPercent(count / total)}`);
  }
  return figure;
}
