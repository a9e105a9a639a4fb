// Gives each agent its size and its place, from the inside out.

import { headingOf, lineHeight, pinLabel, textWidth } from "./diagram_labels.js";
import { arrangeWired, directRoutes, shiftRoute } from "./wire_layout.js";

/** @import { AgentNode, Box, Side } from "./picture" */

const boxPadding = 12;
const pinSpacing = 16;
const boxGap = 20;
// With more in one agent, the layered layout can take seconds.
const mostLayeredWires = 100;

/**
 * @param {AgentNode} agent
 * @param {Side} side
 */
function pinsOn(agent, side) {
  return agent.pins.filter((pin) => pin.side === side);
}

/**
 * Adds boxes in rows, below what `box` holds.
 * @param {Box} box
 * @param {Box[]} loose
 * @param {number} margin
 */
function addRows(box, loose, margin) {
  const area = d3.sum(loose, ({ width, height }) => (width + boxGap) * (height + boxGap));
  const limit = Math.max(box.width, 2 * Math.sqrt(area), 600);
  let [x, y] = [margin, box.height];
  for (const child of loose) {
    if (x > margin && x + child.width > limit) [x, y] = [margin, box.height];
    Object.assign(child, { x, y });
    x += child.width + boxGap;
    box.width = Math.max(box.width, child.x + child.width + margin);
    box.height = Math.max(box.height, y + child.height + boxGap);
  }
}

/**
 * @param {Box} box as large as its heading
 * @param {number} margin beside boxes, for the names of its own pins
 * @param {number} gap
 */
function fillOpenBox(box, margin, gap) {
  const { wires } = box.agent;
  const layered = wires.length > 0 && wires.length <= mostLayeredWires;
  const ends = new Set(layered ? wires.flatMap(({ from, to }) => [from.agent, to.agent]) : []);
  const wired = box.children.filter(({ agent }) => ends.has(agent));
  if (layered) {
    const { routes, pins, bounds } = arrangeWired(box, wired, gap);
    const [x, y] = [boxPadding - bounds.left, box.height + 4 - bounds.top];
    for (const child of wired) Object.assign(child, { x: child.x + x, y: child.y + y });
    for (const [pin, at] of pins) box.pins.set(pin, at + y);
    box.routes = routes.map((route) => shiftRoute(route, x, y));

    box.width = Math.max(box.width, bounds.right - bounds.left + 2 * boxPadding);
    box.height = bounds.bottom + y + boxGap;
  }
  const bottom = box.height;
  addRows(
    box,
    box.children.filter((child) => !wired.includes(child)),
    margin,
  );
  addPins(box, bottom);
  if (!layered) box.routes = directRoutes(box);
  // Wires to its own pins reach its edges, which are known only now.
  for (const { wire, runs } of box.routes) {
    const [first, last] = [runs[0], runs[runs.length - 1]];
    if (wire.from.agent === box.agent) first.from = wire.from.side === "left" ? 0 : box.width;
    if (wire.to.agent === box.agent) last.to = wire.to.side === "left" ? 0 : box.width;
  }
}

/**
 * Lists the pins that have no place yet, from `top` down.
 * @param {Box} box
 * @param {number} top
 */
function addPins(box, top) {
  for (const side of /** @type {Side[]} */ (["left", "right"])) {
    const pins = pinsOn(box.agent, side).filter((pin) => !box.pins.has(pin));
    pins.forEach((pin, row) => box.pins.set(pin, top + (row + 0.5) * pinSpacing));
    if (pins.length > 0) box.height = Math.max(box.height, top + pins.length * pinSpacing + 5);
  }
}

/**
 * @param {AgentNode} agent
 * @param {Set<AgentNode>} opened
 * @param {number} gap between columns
 * @returns {Box}
 */
export function layOutAgent(agent, opened, gap) {
  const open = opened.has(agent);
  const [name, ...lines] = headingOf(agent, open);
  const [left, right] = /** @type {Side[]} */ (["left", "right"]).map(
    (side) => d3.max(pinsOn(agent, side), (pin) => textWidth(pinLabel(pin))) ?? 0,
  );
  const nameWidth = textWidth(name.text, "600 13px") + (agent.children.length > 0 ? 22 : 0);
  /** @type {Box} */
  const box = {
    agent,
    open,
    x: 0,
    y: 0,
    width:
      18 + Math.max(56, nameWidth, left + right + 10, ...lines.map(({ text }) => textWidth(text))),
    height: 12 + lineHeight * (1 + lines.length),
    pins: new Map(),
    children: open ? agent.children.map((child) => layOutAgent(child, opened, gap)) : [],
    routes: [],
  };
  if (open) fillOpenBox(box, boxPadding + Math.max(left, right), gap);
  else addPins(box, box.height - 2);
  return box;
}
