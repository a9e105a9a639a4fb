// Draws steps of a trace: a line down the page for each agent, and a row for each step.

import { arrowHead, html } from "./elements.js";
import { innerPath } from "./format.js";

/** @import { Excerpt, Hop, Step } from "./excerpt" */
/** @import { Layer } from "./plot.js" */

// As in sequence.css.
const rowHeight = 24;
const captionWidth = 370;

/** @param {Step} step */
export function placeName({ kind, name }) {
  return kind === "post" ? "to an address" : name;
}

/** @param {Step} step */
export function shortTime({ timeText }) {
  return timeText.replace(/(\.\d{3})\d+/, "$1");
}

/**
 * Groups steps into rows. A send shares its row with the arrival that follows at once.
 * @param {Step[]} steps
 * @param {number[]} shown
 */
function rowsOf(steps, shown) {
  /** @type {number[][]} */
  const rows = [];
  for (const id of shown) {
    const step = steps[id];
    const row = rows.at(-1);
    const before = row?.length === 1 ? steps[row[0]] : undefined;
    const follows = step.kind !== "event" && !step.delayed && step.from === row?.[0];
    if (follows && before?.kind === "send" && before.from === null) row.push(id);
    else rows.push([id]);
  }
  return rows;
}

/**
 * @param {Layer} group
 * @param {[number, number]} start
 * @param {[number, number]} end
 * @param {boolean} delayed
 */
function drawArrow(group, [x0, y0], [x1, y1], delayed) {
  const line = group.append("path").attr("class", "line").classed("delayed", delayed);
  if (x0 === x1) {
    const top = Math.min(y0, y1 - rowHeight / 2);
    line.attr("d", `M${x0},${top}C${x0 - 22},${top} ${x0 - 26},${y1} ${x1 - 8},${y1}`);
    group.append("path").attr("d", arrowHead(x1 - 3, y1, 1, 0));
    return;
  }
  const [dx, dy] = [x1 - x0, y1 - y0];
  const short = 3 / Math.hypot(dx, dy);
  line.attr("d", `M${x0},${y0}L${x1},${y1}`);
  group.append("path").attr("d", arrowHead(x1 - dx * short, y1 - dy * short, dx, dy));
}

/**
 * @param {string[]} paths
 * @param {number} spacing
 */
function lifelineHeads(paths, spacing) {
  const heads = paths.map((path) => {
    const inner = innerPath(path);
    const last = inner.lastIndexOf(".") + 1;
    const head = html(
      "div",
      { title: path },
      html("small", {}, inner.slice(0, last)),
      html("b", {}, inner.slice(last)),
    );
    head.style.width = `${spacing - 6}px`;
    return head;
  });
  return html("div", { className: "lifelines" }, html("span", {}, "Time and step"), ...heads);
}

/**
 * What stands to the left of a row.
 * @param {Step[]} row
 * @param {boolean} timed
 * @param {(hop: Hop) => void} onPick
 */
function rowCaption(row, timed, onPick) {
  const step = row[row.length - 1];
  const time = html("time", { title: step.timeText }, timed && shortTime(step));
  const places = html("b", {}, row.map(placeName).join(" → "));
  if (step.kind === "event") return html("div", {}, time, html("span", {}, places));
  const drop = step.drop && html("span", { className: "fault" }, `dropped: ${step.drop} `);
  const words = html("span", { title: step.text }, places, " ", drop, step.text);
  return html("button", { type: "button", onclick: () => onPick(step) }, time, words);
}

/**
 * @param {Excerpt} excerpt
 * @param {number[]} shown ids of steps, in order
 * @param {number} room the width to fill
 * @param {(hop: Hop) => void} onPick
 */
export function sequenceChart({ steps, lifelines }, shown, room, onPick) {
  /** @param {number} id */
  const originOf = (id) => (steps[id].kind === "event" ? null : steps[id].from) ?? id;
  const used = new Set(shown.flatMap((id) => [steps[originOf(id)].lifeline, steps[id].lifeline]));
  const columns = new Map([...used].map((lifeline, column) => [lifeline, column]));
  const spacing = Math.max(76, Math.min(190, (room - captionWidth) / columns.size));
  const rows = rowsOf(steps, shown);
  const heights = new Map(
    rows.flatMap((row, index) => row.map((id) => [id, (index + 0.5) * rowHeight])),
  );
  /** @param {number} id */
  const xOf = (id) => ((columns.get(steps[id].lifeline) ?? 0) + 0.5) * spacing;

  const width = Math.max(room - captionWidth, columns.size * spacing);
  const height = rows.length * rowHeight;
  const svg = d3.create("svg").attr("width", width).attr("height", height);
  for (const column of columns.values()) {
    svg
      .append("path")
      .attr("class", "lifeline")
      .attr("d", `M${(column + 0.5) * spacing},0V${height}`);
  }

  const drawn = rows.map((row, index) => {
    const id = row[row.length - 1];
    const step = steps[id];
    const y = heights.get(id) ?? 0;
    const timed = index === 0 || steps[rows[index - 1][0]].timeText !== step.timeText;
    const caption = rowCaption(
      row.map((each) => steps[each]),
      timed,
      onPick,
    );
    const group = svg.append("g");
    group
      .append("rect")
      .attr("y", y - rowHeight / 2)
      .attr("width", width)
      .attr("height", rowHeight);
    for (const each of row) group.append("circle").attr("cx", xOf(each)).attr("cy", y).attr("r", 3);
    if (step.kind !== "event") {
      const { from, delayed } = step;
      if (from !== null)
        drawArrow(group, [xOf(from), (delayed && heights.get(from)) || y], [xOf(id), y], delayed);
      group.on("click", () => onPick(step));
    }
    return { step, caption, group };
  });

  const captions = html("div", { className: "captions" }, ...drawn.map(({ caption }) => caption));
  return {
    parts: [
      lifelineHeads(
        [...used].map((lifeline) => lifelines[lifeline]),
        spacing,
      ),
      html("div", { className: "rows" }, captions, svg.node()),
    ],
    /**
     * Where a hop is in the chart, if it is shown.
     * @param {Hop} hop
     */
    placeOf(hop) {
      const id = steps.indexOf(hop);
      const y = heights.get(id);
      return y === undefined ? undefined : { x: captionWidth / 2 + xOf(id), y };
    },
    /** @param {Hop | undefined} picked */
    highlight(picked) {
      for (const { step, caption, group } of drawn) {
        const marks =
          step.kind === "event"
            ? ["event"]
            : [step.route === picked?.route && "picked", step.drop && "dropped"];
        caption.className = ["step", ...marks].filter(Boolean).join(" ");
        group.attr("class", caption.className);
      }
    },
  };
}
