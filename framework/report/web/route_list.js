import { button } from "./controls.js";
import { html, note } from "./elements.js";
import { counted, formatNumber, innerPath } from "./format.js";
import { placeName, shortTime } from "./sequence_chart.js";
import { showInParts } from "./table.js";

/** @import { Excerpt, Hop } from "./excerpt" */

/** @param {Hop} hop */
export function fateOf({ kind, outcome, drop, underWay }) {
  const later = underWay > 0 ? `; ${formatNumber(underWay)} still under way` : "";
  if (outcome === "dropped") return `dropped: ${drop}`;
  if (outcome === "unfinished") return "its handler failed";
  if (outcome === "delivered") return `delivered${later}`;
  return (kind === "receive" ? "passed on" : "sent") + later;
}

/**
 * Every hop of the picked message, and of those that it caused or was caused by.
 * @param {Excerpt} excerpt
 * @param {Hop} picked
 * @param {{reveal: (hop: Hop) => void, search: (text: string) => void}} actions
 */
export function routeList({ steps, lifelines }, picked, { reveal, search }) {
  const hops = steps.flatMap((step) =>
    step.kind !== "event" && step.route === picked.route ? step : [],
  );
  const cause = hops[0].cause === null ? undefined : steps[hops[0].cause];
  const list = html("ol");
  const offer = showInParts(list, hops, 50, (hop) => {
    const before = hop.from === null ? undefined : steps[hop.from];
    const isNew = !before || !("text" in before) || before.text !== hop.text;
    return html(
      "li",
      { className: hop === picked ? "chosen" : "" },
      button(`${innerPath(lifelines[hop.lifeline])} · ${placeName(hop)}`, () => reveal(hop)),
      html(
        "span",
        { className: hop.drop ? "fault" : "faint" },
        `${shortTime(hop)}, ${fateOf(hop)}`,
      ),
      isNew && hop.text && html("code", {}, hop.text),
    );
  });
  return [
    html("h3", {}, `Route: ${counted(hops.length, "hop")}`),
    cause && note(`After ${innerPath(lifelines[cause.lifeline])} · ${cause.name}`),
    list,
    offer,
    // A route ends where an agent keeps the message. Its text may turn up again later.
    picked.text && note(button("Find this text", () => search(picked.text))),
  ];
}
