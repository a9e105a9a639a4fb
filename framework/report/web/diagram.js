// The diagram of the model, which the reader can zoom, open and close.

import { agentDetails } from "./agent_details.js";
import { layOutAgent } from "./box_layout.js";
import { button } from "./controls.js";
import { drawBox } from "./diagram_drawing.js";
import { fill, html, note, section } from "./elements.js";
import { formatNumber } from "./format.js";
import { modelTree } from "./model_tree.js";

/** @import { AgentNode, Box, Picture } from "./picture" */

const leastReadableScale = 0.72;
// The boxes and wires that trial layouts may place, so that the page opens quickly.
const mostWorkAtFirst = 300;
const canvasMargin = 14;
const tallestCanvas = 620;

class Diagram {
  svg = d3.create("svg").attr("class", "diagram");
  layer = this.svg.append("g");
  details = html("div");
  /** @type {d3.ZoomBehavior<SVGSVGElement, undefined>} */
  zoom = /** @type {typeof d3.zoom<SVGSVGElement, undefined>} */ (d3.zoom)();

  /**
   * @param {Picture} picture
   * @param {string} name of the model
   */
  constructor(picture, name) {
    const agents = modelTree(picture, name);
    this.root = agents[0];
    this.gap = agents.length <= 10 ? 64 : 28; // a small model has room to spare
    this.nested = agents.filter((agent) => agent === this.root || agent.children.length > 0);
    this.opened = new Set([this.root]);
    this.box = layOutAgent(this.root, this.opened, this.gap);
    this.zoom
      .scaleExtent([0.02, 4])
      .on("zoom", () => this.layer.attr("transform", d3.event.transform));
    // The wheel alone scrolls the page.
    this.zoom.filter(() => (d3.event.type === "wheel" ? d3.event.ctrlKey : !d3.event.button));
    this.zoom.wheelDelta(() => -Math.max(-0.3, Math.min(0.3, d3.event.deltaY / 100)));
    this.svg.call(this.zoom);
  }

  get width() {
    return this.svg.node()?.clientWidth ?? 0;
  }

  /** @param {Box} box */
  scaleToFit({ width, height }) {
    const spare = 2 * canvasMargin;
    return Math.min(1.25, (this.width - spare) / width, (tallestCanvas - spare) / height);
  }

  /** Opens agents from the top down, as long as their names stay readable. */
  openWhatFits() {
    let work = 0;
    const waiting = [...this.root.children];
    for (const agent of waiting) {
      if (agent.children.length === 0) continue;
      const opened = new Set([...this.opened, agent]);
      work += d3.sum([...opened], ({ children, wires }) => children.length + wires.length);
      if (work > mostWorkAtFirst) break;
      const box = layOutAgent(this.root, opened, this.gap);
      if (this.scaleToFit(box) < leastReadableScale) continue;
      Object.assign(this, { opened, box });
      waiting.push(...agent.children);
    }
    this.draw();
    this.fit();
  }

  /** @param {AgentNode[]} agents */
  openOnly(agents) {
    this.opened = new Set(agents);
    this.box = layOutAgent(this.root, this.opened, this.gap);
    this.draw();
    this.fit();
  }

  /** @param {AgentNode} agent */
  toggle(agent) {
    if (!this.opened.delete(agent)) this.opened.add(agent);
    this.openOnly([...this.opened]);
    const place = placeIn(this.box, agent);
    if (place && this.scaleToFit(this.box) < leastReadableScale) {
      this.show(place, Math.min(0.9, this.scaleToFit(place)));
    }
  }

  draw() {
    this.layer.selectAll("*").remove();
    drawBox(this.layer, this.box, {
      toggle: (agent) => this.toggle(agent),
      select: (agent) => fill(this.details, agentDetails(agent)),
    });
  }

  fit() {
    this.show(this.box, this.scaleToFit(this.box));
  }

  /**
   * Puts a box in the middle, but leaves no more of the canvas empty than it must.
   * @param {Box} box
   * @param {number} scale
   */
  show({ x, y, width, height }, scale) {
    const canvasHeight = Math.max(
      160,
      Math.min(tallestCanvas, this.box.height * scale + 2 * canvasMargin),
    );
    this.svg.attr("height", canvasHeight);
    /** @type {(middle: number, whole: number, room: number) => number} */
    const offset = (middle, whole, room) => {
      const slack = room - whole * scale;
      if (slack >= 0) return slack / 2;
      return Math.min(canvasMargin, Math.max(slack - canvasMargin, room / 2 - middle * scale));
    };
    const view = d3.zoomIdentity.translate(
      offset(x + width / 2, this.box.width, this.width),
      offset(y + height / 2, this.box.height, canvasHeight),
    );
    this.svg.call(this.zoom.transform, view.scale(scale));
  }
}

/**
 * An agent's box, measured from the corner of the whole diagram.
 * @param {Box} box
 * @param {AgentNode} agent
 * @returns {Box | undefined}
 */
function placeIn(box, agent) {
  if (box.agent === agent) return box;
  const found = box.children.map((child) => placeIn(child, agent)).find(Boolean);
  return found && { ...found, x: found.x + box.x, y: found.y + box.y };
}

/**
 * The section, and what to call once it is on the page and so has a width.
 * @param {Picture} picture
 * @param {string} name of the model
 * @param {string} source which run was counted
 */
export function modelSection(picture, name, source) {
  const diagram = new Diagram(picture, name);
  const omitted = Object.entries(picture.omitted).filter(([, count]) => count > 0);
  const canOpen = diagram.nested.length > 1;
  const element = section(
    "model",
    "Model",
    html(
      "div",
      { className: "tools spread" },
      note(
        `The numbers count messages and events${source}. Select an agent for its ports and events.`,
      ),
      html(
        "div",
        { className: "buttons" },
        canOpen && button("Open all", () => diagram.openOnly(diagram.nested)),
        canOpen && button("Close all", () => diagram.openOnly([diagram.root])),
        button("Zoom in", () => diagram.svg.call(diagram.zoom.scaleBy, 1.4)),
        button("Zoom out", () => diagram.svg.call(diagram.zoom.scaleBy, 1 / 1.4)),
        button("Fit", () => diagram.fit()),
      ),
    ),
    diagram.svg.node(),
    omitted.length > 0 &&
      note(
        `Left out for lack of room: ${omitted.map(([what, count]) => `${formatNumber(count)} ${what}`).join(", ")}.`,
      ),
    diagram.details,
  );
  return { element, start: () => diagram.openWhatFits() };
}
