// The diagram's words, which the layout measures and the drawing writes.

import { formatNumber, shorten } from "./format.js";
import { dropCount } from "./model_tree.js";

/** @import { AgentNode, Pin, Wire } from "./picture" */

export const lineHeight = 15;

const ruler = document.createElement("canvas").getContext("2d");
const fontFamily = getComputedStyle(document.body).fontFamily;

/**
 * @param {string} text
 * @param {string} style as diagram.css has it
 */
export function textWidth(text, style = "11px") {
  if (!ruler) throw new Error("The browser cannot measure text.");
  ruler.font = `${style} ${fontFamily}`;
  return ruler.measureText(text).width;
}

/**
 * An agent without ports has only its events to show what it does.
 * @param {AgentNode} agent
 */
function eventLines({ pins, parts }) {
  const fired = pins.length > 0 ? [] : parts.filter(({ events }) => events > 0);
  const lines = fired.map(({ name, events }) => `${shorten(name, 24)}: ${formatNumber(events)}`);
  const shown = lines.length > 5 ? [...lines.slice(0, 4), "…"] : lines;
  return shown.map((text) => ({ className: "events", text }));
}

/**
 * The lines at the top of an agent's box.
 * @param {AgentNode} agent
 * @param {boolean} open
 */
export function headingOf(agent, open) {
  const drops = dropCount(agent, !open);
  const kind = [
    shorten(agent.type.replace(/<.*/, "").replace(/.*::/, ""), 24),
    agent.count === 1 && !agent.folded ? "" : `× ${formatNumber(agent.count)}`,
    agent.island ? "· island" : "",
  ];
  return [
    { className: "name", text: shorten(agent.name, 28) },
    { className: "kind", text: kind.filter(Boolean).join(" ") },
    {
      className: "kind",
      text: agent.hidden > 0 ? `${formatNumber(agent.hidden)} inside not shown` : "",
    },
    ...eventLines(agent),
    { className: "drops", text: drops > 0 ? `${formatNumber(drops)} dropped` : "" },
  ].filter(({ text }) => text);
}

/** @param {Pin} pin */
export function pinLabel({ port }) {
  return shorten(port?.name ?? "", 20);
}

/**
 * What stands above and below a wire.
 * @param {Wire} wire
 * @param {boolean} rightwards whether its start is on the left
 */
export function wireLabels({ messages, messagesBack, delay }, rightwards) {
  const [there, back] = rightwards ? ["→", "←"] : ["←", "→"];
  const twoWays = messagesBack !== undefined;
  return {
    above: twoWays ? `${formatNumber(messages)} ${there}` : formatNumber(messages),
    below: [
      twoWays && `${formatNumber(messagesBack)} ${back}`,
      delay && shorten(delay, 24),
    ].flatMap((line) => line || []),
  };
}
