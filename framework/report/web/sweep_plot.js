import { formatEstimate, innerPath, scenarioName, unitOf } from "./format.js";
import {
  palette,
  plotArea,
  plotFrame,
  roundTicks,
  scaleOver,
  verticalScale,
  withUnit,
} from "./plot.js";
import { figureName } from "./statistics.js";

/** @import { Scenario, Summary, Sweep } from "./summary" */

/** @typedef {{label: string, colour: string, scenarios: Scenario[]}} SweepLine */

/**
 * The scenarios along one sweep: a line for each value of a second sweep, if there are colours
 * enough. Any other sweep stays at the value that it has in the chosen scenario.
 * @param {Summary} summary
 * @param {Sweep} along
 * @param {Scenario} chosen
 */
export function sweepLines({ sweeps, scenarios }, along, chosen) {
  const across = sweeps.find((sweep) => sweep !== along && sweep.values.length <= palette.length);
  const held = sweeps.filter((sweep) => sweep !== along && sweep !== across);
  const shown = scenarios.filter(({ parameters }) =>
    held.every(({ path }) => parameters[path] === chosen.parameters[path]),
  );
  /** @type {SweepLine[]} */
  const lines = across?.values.map((value, index) => ({
    label: `${innerPath(across.path)} = ${value}`,
    colour: palette[index],
    scenarios: shown.filter(({ parameters }) => parameters[across.path] === value),
  })) ?? [{ label: "", colour: palette[0], scenarios: shown }];
  return { lines, held };
}

/**
 * Where each value of a sweep lies, and as many labels as there is room for.
 * @param {Sweep} sweep
 */
function sweepAxis({ values, numbers }) {
  const positions = numbers ?? d3.range(values.length);
  const x = scaleOver(positions, [plotArea.left + 20, plotArea.right - 20]);
  const places = values.map((label, index) => ({ label, at: x(positions[index]) ?? 0 }));
  let free = -Infinity;
  const ticks = [...places]
    .sort((a, b) => a.at - b.at)
    .filter(({ at, label }) => {
      const half = 3.5 * Math.min(label.length, 12) + 4;
      if (at - half < free) return false;
      free = at + half;
      return true;
    });
  return { placeOf: new Map(places.map(({ label, at }) => [label, at])), ticks };
}

/**
 * @param {string} path of a statistic
 * @param {Sweep} along
 * @param {SweepLine[]} lines
 */
export function sweepPlot(path, along, lines) {
  const { placeOf, ticks } = sweepAxis(along);
  const courses = lines.map(({ colour, scenarios }) => {
    const points = scenarios.flatMap((scenario) => {
      const statistic = scenario.statistics[path];
      if (!statistic || statistic.estimate.mean === null) return [];
      const at = placeOf.get(scenario.parameters[along.path]) ?? 0;
      return { at, scenario, statistic, ...statistic.estimate, mean: statistic.estimate.mean };
    });
    return { colour, points: points.sort((a, b) => a.at - b.at) };
  });
  const all = courses.flatMap(({ points }) => points);
  const unit = unitOf(all.map(({ statistic }) => statistic));
  const extent = all.flatMap(({ low, mean, high }) => [low ?? mean, high ?? mean]);
  const inUnits = verticalScale(extent.map((value) => value / unit.seconds));
  /** @param {number} value */
  const y = (value) => inUnits(value / unit.seconds);
  const { figure, layer } = plotFrame({
    path,
    kind: "sweep",
    caption: all.length > 0 ? withUnit(figureName(all[0].statistic), unit) : "no values",
    xTitle: innerPath(along.path),
    xTicks: ticks,
    yTicks: roundTicks(inUnits),
    legend: lines,
  });
  for (const { colour, points } of courses) {
    const course = layer.append("g").attr("stroke", colour).attr("fill", colour);
    // A line between values that are not numbers would suggest something in between.
    if (along.numbers) {
      const line = d3.line()(points.map(({ at, mean }) => [at, y(mean) ?? 0]));
      course
        .append("path")
        .attr("class", "course")
        .attr("d", line ?? "");
    }
    for (const point of points) {
      const { at, low, mean, high } = point;
      if (low !== null && high !== null) {
        course
          .append("path")
          .attr("class", "whisker")
          .attr("d", `M${at - 3},${y(low)}h6h-3V${y(high)}h-3h6`);
      }
      const shown = formatEstimate(point, unit);
      course
        .append("circle")
        .attr("cx", at)
        .attr("cy", y(mean) ?? 0)
        .attr("r", points.length > 40 ? 1.5 : 3)
        .append("title")
        .text(`${scenarioName(point.scenario)}: ${shown.mean} ${shown.halfWidth}`);
    }
  }
  return figure;
}
