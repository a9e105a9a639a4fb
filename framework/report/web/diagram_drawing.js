// Draws boxes that have been laid out.

import { actAsButton } from "./controls.js";
import { headingOf, lineHeight, pinLabel, wireLabels } from "./diagram_labels.js";
import { arrowHead } from "./elements.js";
import { formatDrops } from "./format.js";
import { lineage } from "./model_tree.js";

/** @import { AgentNode, Box, Route, Run } from "./picture" */
/** @import { Layer } from "./plot.js" */

/** @typedef {{toggle: (agent: AgentNode) => void, select: (agent: AgentNode) => void}} BoxActions */

/** @param {Run[]} runs */
function wirePath(runs) {
  const bends = d3.pairs(runs, (a, b) => {
    const reach = a.heading === b.heading ? Math.min(60, Math.abs(b.from - a.to) * 0.7) : 20;
    return `C${a.to + a.heading * reach},${a.y} ${b.from - b.heading * reach},${b.y} ${b.from},${b.y}H${b.to}`;
  });
  return `M${runs[0].from},${runs[0].y}H${runs[0].to}${bends.join("")}`;
}

/**
 * @param {Layer} layer
 * @param {Route} route
 */
function drawWire(layer, { wire, runs, label }) {
  const group = layer.append("g").attr("class", "wire").classed("addressed", wire.addressed);
  group.classed("idle", wire.messages + (wire.messagesBack ?? 0) === 0);
  group.append("title").text(wire.description);
  group.append("path").attr("class", "line").attr("d", wirePath(runs));
  const [first, last] = [runs[0], runs[runs.length - 1]];
  group.append("path").attr("d", arrowHead(last.to - 3 * last.heading, last.y, last.heading, 0));
  if (wire.messagesBack !== undefined) {
    group
      .append("path")
      .attr("d", arrowHead(first.from + 3 * first.heading, first.y, -first.heading, 0));
  }
  if (!label) return;
  const under = runs.find(
    ({ from, to, y }) => y === label.y && (label.x - from) * (to - label.x) > 0,
  );
  const { above, below } = wireLabels(wire, (under ?? first).heading > 0);
  [above, ...below].forEach((line, row) => {
    group
      .append("text")
      .attr("x", label.x)
      .attr("y", label.y - 7 + 14 * row)
      .text(line);
  });
}

/**
 * @param {Layer} layer
 * @param {Box} box
 */
function drawPins(layer, { pins, width, open }) {
  for (const [pin, y] of pins) {
    if (!pin.port) continue;
    const drops = formatDrops(pin.port.drops);
    const left = pin.side === "left";
    const group = layer
      .append("g")
      .attr("class", `pin ${pin.side}`)
      .classed("drops", drops !== "");
    group.classed("idle", drops === "" && pin.port.sent + pin.port.received === 0);
    group.append("title").text(pin.port.name + (drops && `, dropped: ${drops}`));
    group
      .append("circle")
      .attr("cx", left ? 0 : width)
      .attr("cy", y)
      .attr("r", 3.5);
    group
      .append("text")
      .attr("x", left ? 9 : width - 9)
      .attr("y", open ? y - 8 : y)
      .text(pinLabel(pin));
  }
}

/**
 * @param {Layer} layer
 * @param {Box} box
 * @param {BoxActions} actions
 */
export function drawBox(layer, box, actions) {
  const { agent, open, width, height } = box;
  const group = layer.append("g").attr("transform", `translate(${box.x},${box.y})`);
  group.attr("class", `agent ${open ? `open shade${lineage(agent).length % 2}` : "closed"}`);
  group.classed("island", agent.island);
  for (const offset of agent.folded ? [6, 3] : []) {
    group
      .append("rect")
      .attr("x", offset)
      .attr("y", offset)
      .attr("width", width)
      .attr("height", height);
  }
  const face = group
    .append("rect")
    .attr("class", "face")
    .attr("width", width)
    .attr("height", height);
  face.append("title").text(`${agent.path} (${agent.type})`);
  actAsButton(face.node(), agent.path, () => actions.select(agent));
  headingOf(agent, open).forEach(({ className, text }, row) => {
    group
      .append("text")
      .attr("class", className)
      .attr("x", 9)
      .attr("y", 14 + row * lineHeight)
      .text(text);
  });
  if (agent.parent && agent.children.length > 0) {
    const toggle = group
      .append("g")
      .attr("class", "toggle")
      .attr("transform", `translate(${width - 14},14)`);
    toggle.append("circle").attr("r", 8);
    toggle.append("path").attr("d", open ? "M-4,0h8" : "M-4,0h8M0,-4v8");
    actAsButton(toggle.node(), `${open ? "Close" : "Open"} ${agent.path}`, () =>
      actions.toggle(agent),
    );
  }
  for (const route of box.routes) drawWire(group, route);
  for (const child of box.children) drawBox(group, child, actions);
  drawPins(group, box);
}
