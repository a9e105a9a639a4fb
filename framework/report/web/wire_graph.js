// States the inside of one agent as a graph without cycles, which dagre arranges in columns.
// dagre knows no ports, so a wire that must turn round to reach one gets a node at each turn.

import { lineHeight, pinLabel, textWidth, wireLabels } from "./diagram_labels.js";

/** @import { Box, Pin, Wire } from "./picture" */

/**
 * An edge of the graph, which a wire follows rightwards (1) or leftwards (-1).
 * @typedef {{edge: dagre.Edge, heading: number}} Leg
 */

/**
 * 1 if a wire inside `box` leaves the pin rightwards, or else -1.
 * @param {Pin} pin
 * @param {Box} box
 */
export function facing(pin, box) {
  return (pin.side === "right") === (pin.agent === box.agent) ? -1 : 1;
}

/**
 * The height in a box that lines up with its neighbours: the middle of the pins that have wires.
 * @param {Box} box
 */
export function axisOf({ pins, height }) {
  return d3.mean([...pins], ([pin, y]) => (pin.wired ? y : null)) ?? height / 2;
}

export class WireGraph {
  graph = new dagre.graphlib.Graph({ multigraph: true });
  /** @type {Map<Box | Pin, string>} */
  nodes = new Map();

  /**
   * @param {Box} box
   * @param {Box[]} children those with wires
   * @param {number} gap between columns of boxes, not counting the wires' labels
   */
  constructor(box, children, gap) {
    this.box = box;
    this.children = new Map(children.map((child) => [child.agent, child]));
    this.graph.setGraph({ rankdir: "LR", ranksep: gap, nodesep: 8, edgesep: 12 });
    for (const child of children) {
      const axis = axisOf(child);
      this.nodes.set(child, this.addNode(child.width, 2 * Math.max(axis, child.height - axis) + 8));
    }
    this.legs = new Map(box.agent.wires.map((wire) => [wire, this.addLegs(wire)]));
    this.holdAtEdge("left");
    this.holdAtEdge("right");
    dagre.layout(this.graph);
    if (this.crossesAtOpenBoxes()) this.turnUpsideDown();
  }

  /** The pins of an open box have a fixed order, which dagre's wires may or may not follow. */
  crossesAtOpenBoxes() {
    let agreement = 0;
    for (const { open, pins } of this.children.values()) {
      if (!open) continue;
      const leaving = [...this.legs].flatMap(([{ from }, [{ edge }]]) => {
        const pin = pins.get(from);
        return pin === undefined ? [] : { pin, wire: this.graph.edge(edge).points[1].y };
      });
      agreement += d3.sum(
        d3.cross(leaving, leaving, (a, b) => Math.sign((a.pin - b.pin) * (a.wire - b.wire))),
      );
    }
    return agreement < 0;
  }

  turnUpsideDown() {
    const { graph } = this;
    const edges = graph.edges().map((edge) => graph.edge(edge));
    const nodes = graph.nodes().map((node) => graph.node(node));
    for (const place of [...nodes, ...edges, ...edges.flatMap(({ points }) => points)])
      place.y *= -1;
  }

  addNode(width = 0, height = 0) {
    const name = `n${this.graph.nodeCount()}`;
    this.graph.setNode(name, { width, height });
    return name;
  }

  /** @param {Pin} pin */
  nodeOf(pin) {
    const owner = this.children.get(pin.agent) ?? pin;
    const node = this.nodes.get(owner) ?? this.addNode(textWidth(pinLabel(pin)), 22);
    this.nodes.set(owner, node);
    return node;
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {number} heading
   * @param {dagre.Label} label
   * @returns {Leg}
   */
  addLeg(from, to, heading, label = {}) {
    const [v, w] = heading > 0 ? [from, to] : [to, from];
    const edge = { v, w, name: `e${this.graph.edgeCount()}` };
    this.graph.setEdge(edge, { weight: 4, labelpos: "c", ...label });
    return { edge, heading };
  }

  /**
   * The nodes that an edge joins to this one, on its right (1) or left (-1).
   * @param {string} node
   * @param {number} heading
   */
  beside(node, heading) {
    const edges = heading > 0 ? this.graph.outEdges(node) : this.graph.inEdges(node);
    return edges?.map(({ v, w }) => (heading > 0 ? w : v)) ?? [];
  }

  /**
   * @param {string} start
   * @param {string} goal
   * @param {number} heading
   */
  reaches(start, goal, heading) {
    const seen = new Set([start]);
    for (const node of seen) for (const next of this.beside(node, heading)) seen.add(next);
    return seen.has(goal);
  }

  /** @param {Wire} wire */
  addLegs(wire) {
    const [from, to] = [this.nodeOf(wire.from), this.nodeOf(wire.to)];
    const [leaving, arriving] = [facing(wire.from, this.box), -facing(wire.to, this.box)];
    const { above, below } = wireLabels(wire, true);
    const label = {
      width: Math.max(...[above, ...below].map((line) => textWidth(line))),
      height: 2 * (lineHeight - 3) * Math.max(1, below.length),
    };
    if (leaving === arriving && !this.reaches(to, from, leaving))
      return [this.addLeg(from, to, leaving, label)];
    const turn = this.addNode();
    const first = this.addLeg(from, turn, leaving);
    if (leaving !== arriving) return [first, this.addLeg(turn, to, arriving, label)];
    const secondTurn = this.addNode();
    return [
      first,
      this.addLeg(turn, secondTurn, -leaving, { ...label, weight: 1 }),
      this.addLeg(secondTurn, to, arriving),
    ];
  }

  /**
   * Keeps the outermost column on one side for the agent's own pins.
   * @param {"left" | "right"} side
   */
  holdAtEdge(side) {
    const inwards = side === "left" ? 1 : -1;
    const own = this.box.agent.pins.flatMap(
      (pin) => (pin.side === side && this.nodes.get(pin)) || [],
    );
    if (own.length === 0) return;
    const outermost = this.graph.nodes().filter((node) => this.beside(node, -inwards).length === 0);
    const anchor = this.addNode();
    for (const node of outermost) {
      const pull = own.includes(node) ? { weight: 1000 } : { weight: 1, minlen: 2 };
      this.addLeg(anchor, node, inwards, pull);
    }
  }
}
