// The ways of the wires inside one agent. A wire runs level through each column, and changes its
// height only between columns, so it crosses no box.

import { lineHeight } from "./diagram_labels.js";
import { axisOf, facing, WireGraph } from "./wire_graph.js";

/** @import { Box, Pin, Point, Route, Run, Wire } from "./picture" */

/**
 * Half the width of the column that is centred on an x.
 * @param {dagre.graphlib.Graph} graph
 */
function columnsOf(graph) {
  /** @type {Map<number, number>} */
  const halves = new Map();
  const things = [
    ...graph.nodes().map((node) => graph.node(node)),
    ...graph.edges().map((edge) => graph.edge(edge)),
  ];
  /** @param {number} x */
  const half = (x) => halves.get(Math.round(x)) ?? 0;
  for (const { x, width } of things)
    if (width) halves.set(Math.round(x), Math.max(half(x), width / 2));
  return half;
}

/**
 * Orders the pins of a closed box as their wires come in, which spares crossings.
 * @param {Box} box
 * @param {{wire: Wire, runs: Run[]}[]} routes that lack their ends
 */
function untanglePins({ pins }, routes) {
  /** @param {Pin} pin */
  const pull = (pin) =>
    d3.mean(routes, ({ wire, runs }) =>
      wire.from === pin ? runs[0].y : wire.to === pin ? runs.at(-1)?.y : null,
    ) ?? Number.MAX_VALUE;
  for (const side of ["left", "right"]) {
    const row = [...pins].filter(([pin]) => pin.side === side);
    const sorted = row.map(([pin]) => pin).sort((a, b) => pull(a) - pull(b));
    sorted.forEach((pin, index) => pins.set(pin, row[index][1]));
  }
}

/**
 * Where a pin of one of the boxes in `box`, or of itself, is.
 * @param {Pin} pin
 * @param {Box} box
 * @returns {Point}
 */
function pinPlace(pin, box) {
  const owner = box.children.find(({ agent }) => agent === pin.agent) ?? { ...box, x: 0, y: 0 };
  return {
    x: owner.x + (pin.side === "right" ? owner.width : 0),
    y: owner.y + (owner.pins.get(pin) ?? 0),
  };
}

/**
 * Places the boxes that have wires, and the pins of `box` that have.
 * @param {Box} box
 * @param {Box[]} children
 * @param {number} gap
 */
export function arrangeWired(box, children, gap) {
  const layout = new WireGraph(box, children, gap);
  const { graph } = layout;
  const half = columnsOf(graph);
  /** @type {Map<Pin, number>} */
  const pins = new Map();
  for (const [owner, name] of layout.nodes) {
    const { x, y } = graph.node(name);
    if ("open" in owner) Object.assign(owner, { x: x - owner.width / 2, y: y - axisOf(owner) });
    else pins.set(owner, y);
  }

  /** @type {Route[]} */
  const routes = [...layout.legs].map(([wire, legs]) => {
    const runs = legs.flatMap(({ edge, heading }) => {
      const points = graph.edge(edge).points.slice(1, -1);
      if (heading < 0) points.reverse();
      return points.map(({ x, y }) => ({
        from: x - heading * half(x),
        to: x + heading * half(x),
        y,
        heading,
      }));
    });
    const { x, y } = legs.map(({ edge }) => graph.edge(edge)).filter(({ width }) => width)[0];
    return { wire, runs, label: { x, y } };
  });
  for (const child of children) if (!child.open) untanglePins(child, routes);

  /**
   * From a pin to the edge of its column.
   * @param {Pin} pin
   */
  const stub = (pin) => {
    const centre = graph.node(layout.nodeOf(pin));
    const heading = facing(pin, box);
    const { x, y } = pins.has(pin)
      ? { x: centre.x - heading * half(centre.x), y: centre.y }
      : pinPlace(pin, box);
    return { from: x, to: centre.x + heading * half(centre.x), y, heading };
  };
  for (const { wire, runs } of routes) {
    const { from, to, y, heading } = stub(wire.to);
    runs.unshift(stub(wire.from));
    runs.push({ from: to, to: from, y, heading: -heading });
  }
  return { routes, pins, bounds: boundsOf(children, routes) };
}

/**
 * @param {Box[]} boxes
 * @param {Route[]} routes
 */
function boundsOf(boxes, routes) {
  const runs = routes.flatMap((route) => route.runs);
  const turns = routes.flatMap((route) =>
    d3.pairs(route.runs).filter(([a, b]) => a.heading !== b.heading),
  );
  const [left = 0, right = 0] = d3.extent([
    ...boxes.flatMap(({ x, width }) => [x, x + width]),
    ...runs.flatMap(({ from, to }) => [from, to]),
    ...turns.map(([{ to, heading }]) => to + 16 * heading),
  ]);
  const [top = 0, bottom = 0] = d3.extent([
    ...boxes.flatMap(({ y, height }) => [y, y + height]),
    ...runs.flatMap(({ y }) => [y - lineHeight, y + lineHeight]),
  ]);
  return { left, right, top, bottom };
}

/**
 * Wires from pin to pin, with no regard for what lies between.
 * @param {Box} box
 * @returns {Route[]}
 */
export function directRoutes(box) {
  return box.agent.wires.map((wire) => {
    const runs = [wire.from, wire.to].map((pin, end) => {
      const { x, y } = pinPlace(pin, box);
      return { from: x, to: x, y, heading: facing(pin, box) * (end === 0 ? 1 : -1) };
    });
    return { wire, runs };
  });
}

/**
 * @param {Route} route
 * @param {number} x
 * @param {number} y
 * @returns {Route}
 */
export function shiftRoute({ wire, runs, label }, x, y) {
  return {
    wire,
    runs: runs.map((run) => ({ ...run, from: run.from + x, to: run.to + x, y: run.y + y })),
    label: label && { x: label.x + x, y: label.y + y },
  };
}
