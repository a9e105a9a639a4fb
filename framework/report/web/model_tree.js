// Makes the picture's flat lists into a tree in which every wire lies inside one agent.

import { counted, formatNumber } from "./format.js";

/** @import { AgentNode, Picture, Pin, Wire } from "./picture" */

/**
 * From the top-level agent down to this one.
 * @param {AgentNode} agent
 * @returns {AgentNode[]}
 */
export function lineage(agent) {
  return agent.parent ? [...lineage(agent.parent), agent] : [agent];
}

/** @param {Pin} pin */
function pinPath({ agent, port }) {
  return `${agent.path}.${port?.name}`;
}

/** @param {Wire} wire between siblings, a parent and its child, or pins of one agent */
function addWire(wire) {
  const [from, to] = [wire.from.agent, wire.to.agent];
  const holder = to.parent === from ? from : (from.parent ?? from);
  holder.wires.push(wire);
  for (const pin of [wire.from, wire.to]) pin.wired ||= pin.agent !== holder;
}

/**
 * Messages to an address get a pin on each edge that they cross, as if they were connected.
 * @param {AgentNode} sender
 * @param {Pin} target
 * @param {Picture["addressed"][0]} traffic
 */
function addAddressed(sender, target, { messages, delay }) {
  const [up, down] = [lineage(sender), lineage(target.agent)];
  const leaves = up.filter((agent) => agent === sender || !down.includes(agent)).reverse();
  const enters = down.filter((agent) => agent !== target.agent && !up.includes(agent));
  /** @type {(agent: AgentNode, side: "left" | "right") => Pin} */
  const addPin = (agent, side) => {
    const pin = { agent, side };
    agent.pins.push(pin);
    return pin;
  };
  const inwards = sender !== target.agent && down.includes(sender);
  const way = [
    ...leaves.map((agent) => addPin(agent, inwards ? "left" : "right")),
    ...enters.map((agent) => addPin(agent, "left")),
    target,
  ];
  const description = `${sender.path} to the address of ${pinPath(target)}: ${counted(messages, "message")}`;
  for (const [from, to] of d3.pairs(way)) {
    addWire({
      from,
      to,
      messages,
      delay: to === target ? delay : null,
      addressed: true,
      description,
    });
  }
}

/**
 * Messages flow from left to right. A port that works both ways faces its partner, or takes the
 * side of the port that it extends.
 * @param {AgentNode[]} agents parents first
 */
function chooseSides(agents) {
  for (const pin of agents.flatMap(({ pins }) => pins)) {
    if (pin.port && !pin.port.receives !== !pin.port.sends)
      pin.side = pin.port.sends ? "right" : "left";
  }
  for (const agent of agents) {
    for (const { from, to } of agent.wires) {
      if (from.agent === agent || to.agent === agent) {
        from.side ??= to.side ?? (from.agent === agent ? "left" : "right");
        to.side ??= from.side;
      } else {
        from.side ??= to.side === "right" ? "left" : "right";
        to.side ??= from.side === "right" ? "left" : "right";
      }
    }
  }
  for (const pin of agents.flatMap(({ pins }) => pins)) pin.side ??= "left";
}

/**
 * What holds the top-level agents of a model that has several.
 * @param {string} name
 * @returns {AgentNode}
 */
function frameNamed(name) {
  const plain = { type: "", island: false, folded: false, count: 1, hidden: 0, parts: [] };
  return { ...plain, name, path: name, parent: null, children: [], pins: [], wires: [] };
}

/**
 * All agents, parents first, of which the first holds the rest.
 * @param {Picture} picture
 * @param {string} name of the model
 */
export function modelTree(picture, name) {
  const hasSeveral = picture.agents.filter(({ parent }) => parent === null).length > 1;
  const frame = hasSeveral ? frameNamed(name) : null;
  /** @type {AgentNode[]} */
  const agents = [];
  for (const agent of picture.agents) {
    const parent = agent.parent === null ? frame : agents[agent.parent];
    const node = { ...agent, parent, children: [], pins: [], wires: [] };
    agents.push(node);
    parent?.children.push(node);
  }
  const pins = picture.ports.map((port) => ({ agent: agents[port.agent], port }));
  for (const pin of pins) pin.agent.pins.push(pin);

  for (const connection of picture.connections) {
    const { bothWays, messages, messagesBack, count, delay } = connection;
    const [from, to] = [pins[connection.from], pins[connection.to]];
    const description = [
      `${pinPath(from)} to ${pinPath(to)}: ${counted(messages, "message")}`,
      bothWays ? `, and ${formatNumber(messagesBack)} back` : "",
      count === 1 ? "" : `, over ${counted(count, "connection")}`,
    ].join("");
    addWire({
      from,
      to,
      messages,
      ...(bothWays && { messagesBack }),
      delay,
      addressed: false,
      description,
    });
  }
  for (const traffic of picture.addressed)
    addAddressed(agents[traffic.from], pins[traffic.to], traffic);
  if (frame) agents.unshift(frame);
  chooseSides(agents);
  for (const agent of agents) agent.pins.sort((a, b) => Number(!a.wired) - Number(!b.wired));
  return agents;
}

/**
 * How many messages an agent has dropped, with or without the agents in it.
 * @param {AgentNode} agent
 * @param {boolean} deep
 * @returns {number}
 */
export function dropCount(agent, deep) {
  const droppers = [...agent.parts, ...agent.pins.flatMap(({ port }) => port ?? [])];
  const own = d3.sum(droppers.flatMap(({ drops }) => Object.values(drops)));
  return own + (deep ? d3.sum(agent.children, (child) => dropCount(child, true)) : 0);
}
