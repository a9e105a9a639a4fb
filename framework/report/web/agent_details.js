import { html, note } from "./elements.js";
import { formatDrops, formatNumber } from "./format.js";
import { table } from "./table.js";

/** @import { AgentNode, Drops } from "./picture" */

/**
 * The ports and events of one agent of the diagram.
 * @param {AgentNode} agent
 */
export function agentDetails({ path, type, count, pins, parts }) {
  const ports = pins.flatMap(({ port }) => port ?? []);
  const dropped = {
    title: "Dropped",
    className: "fault",
    /** @param {{drops: Drops}} row */
    cell: (row) => formatDrops(row.drops),
  };
  return html(
    "div",
    { className: "details" },
    html("h3", {}, path),
    note(type, count !== 1 && `, ${formatNumber(count)} agents taken together`),
    ports.length > 0 &&
      table(ports, [
        { title: "Port", cell: (port) => port.name },
        { title: "Takes", cell: (port) => port.receives },
        { title: "Gives", cell: (port) => port.sends },
        { title: "Received", className: "number", cell: (port) => formatNumber(port.received) },
        { title: "Sent", className: "number", cell: (port) => formatNumber(port.sent) },
        dropped,
      ]),
    parts.length > 0 &&
      table(parts, [
        { title: "Event or statechart", cell: (part) => part.name },
        { title: "Fired", className: "number", cell: (part) => formatNumber(part.events) },
        dropped,
      ]),
  );
}
