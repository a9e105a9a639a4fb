import { formatNumber, formatSpan, scenarioName, timeUnitFor } from "./format.js";
import { palette, plotFrame, roundTicks, scaleOver, verticalScale } from "./plot.js";

/** @import { Scenario, SeriesPoint } from "./summary" */

/**
 * The course of a time series in each scenario that has it, with the range of the chosen one.
 * @param {string} path
 * @param {Scenario[]} scenarios
 * @param {Scenario} chosen
 * @param {import("./plot.js").PlotArea} area
 */
export function seriesPlot(path, scenarios, chosen, area) {
  const courses = scenarios.flatMap((scenario, index) => {
    const plot = scenario.plots?.[path];
    if (!plot || !("series" in plot) || plot.series.length === 0) return [];
    // The last interval needs a point at its end.
    const points = [
      ...plot.series,
      { ...plot.series[plot.series.length - 1], startSeconds: plot.endSeconds },
    ];
    const colour = palette[index % palette.length];
    return { points, colour, label: scenarioName(scenario), isChosen: scenario === chosen };
  });
  const times = courses.flatMap(({ points }) => points.map((point) => point.startSeconds));
  const unit = timeUnitFor((d3.max(times) ?? 0) / 2);
  const x = scaleOver(
    times.map((time) => time / unit.seconds),
    [area.left, area.right],
  );
  const y = verticalScale(
    courses.flatMap(({ points, isChosen }) =>
      points.flatMap(({ min, mean, max }) => (isChosen ? [min, max] : [mean])),
    ),
  );
  const { figure, layer } = plotFrame({
    area,
    path,
    kind: "series",
    caption: "mean and range over time",
    xTitle: `model time (${unit.name})`,
    xTicks: roundTicks(x),
    yTicks: roundTicks(y),
    legend: courses,
  });

  /** @param {SeriesPoint} point */
  const xOf = (point) => x(point.startSeconds / unit.seconds) ?? 0;
  /** @type {(points: SeriesPoint[], figure: "min" | "mean" | "max") => [number, number][]} */
  const corners = (points, figure) => points.map((point) => [xOf(point), y(point[figure]) ?? 0]);
  const line = d3.line().curve(d3.curveStepAfter);
  for (const { points, colour, isChosen } of courses) {
    if (isChosen) {
      const band = d3
        .area()
        .curve(d3.curveStepAfter)
        .y1((_, index) => y(points[index].max) ?? 0)
        .y0((corner) => corner[1]);
      layer
        .insert("path", "*")
        .attr("class", "band")
        .attr("fill", colour)
        .attr("d", band(corners(points, "min")) ?? "");
    }
    layer
      .append("path")
      .attr("class", "course")
      .attr("stroke", colour)
      .attr("d", line(corners(points, "mean")) ?? "");
  }
  const points = courses.find((course) => course.isChosen)?.points ?? [];
  for (const [point, next] of d3.pairs(points)) {
    const { startSeconds, mean, min, max } = point;
    layer
      .append("path")
      .attr("class", "probe")
      .attr("d", `M${xOf(point)},${area.top}H${xOf(next)}V${area.bottom}H${xOf(point)}`)
      .append("title")
      .text(
        `${formatSpan(startSeconds)}: ${formatNumber(mean)} (${formatNumber(min)} to ${formatNumber(max)})`,
      );
  }
  return figure;
}
