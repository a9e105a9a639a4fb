// The messages of a traced run, of which the reader picks one to follow.

import { checkbox, matchesAll, searchBox } from "./controls.js";
import { fill, html, note, section } from "./elements.js";
import { counted, formatNumber, innerPath } from "./format.js";
import { placeName, sequenceChart } from "./sequence_chart.js";
import { showInParts } from "./table.js";

/** @import { Excerpt, Hop } from "./excerpt" */

/** @param {Hop} hop */
function fateOf({ kind, outcome, drop, underWay }) {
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
 */
function routeList({ steps, lifelines }, picked) {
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
      html("b", {}, `${innerPath(lifelines[hop.lifeline])} · ${placeName(hop)}`),
      html("span", { className: hop.drop ? "fault" : "faint" }, `${hop.timeText}, ${fateOf(hop)}`),
      isNew && hop.text && html("code", {}, hop.text),
    );
  });
  return [
    html("h3", {}, `Route: ${counted(hops.length, "hop")}`),
    cause && note(`After ${innerPath(lifelines[cause.lifeline])} · ${cause.name}`),
    list,
    offer,
  ];
}

/**
 * The section, and what to call once it is on the page and so has a width.
 * @param {Excerpt} excerpt
 * @param {string} source which run was traced
 */
export function sequenceSection(excerpt, source) {
  const { steps, lifelines, cut, totalSteps } = excerpt;
  const chartPane = html("div", { className: "chart" });
  const routePane = html("aside", { className: "route" });
  let picked = steps.flatMap((step) => (step.kind === "event" ? [] : step)).at(0);
  const hasMessages = picked !== undefined;
  const view = { events: !hasMessages, routeOnly: false, matches: matchesAll };

  const draw = () => {
    const shown = d3.range(steps.length).filter((id) => {
      const step = steps[id];
      const words = `${lifelines[step.lifeline]}.${step.name}`;
      if (step.kind === "event") return view.events && !view.routeOnly && view.matches(words);
      if (view.routeOnly) return step.route === picked?.route;
      return view.matches(`${words} ${step.text} ${fateOf(step)}`);
    });
    const showRoute = () => {
      chart.highlight(picked);
      if (picked) fill(routePane, ...routeList(excerpt, picked));
    };
    const chart = sequenceChart(excerpt, shown, chartPane.clientWidth - 16, (hop) => {
      picked = hop;
      showRoute();
    });
    fill(chartPane, ...(shown.length > 0 ? chart.parts : [note("There is no step to show.")]));
    showRoute();
  };
  /** @param {Partial<typeof view>} change */
  const update = (change) => {
    Object.assign(view, change);
    draw();
  };

  const extent = cut ? `The first ${formatNumber(steps.length)} of the` : "All";
  const element = section(
    "messages",
    "Trace",
    note(
      `${extent} ${counted(totalSteps, "step")} traced${source}.`,
      hasMessages && " Pick a message to follow its route.",
    ),
    html(
      "div",
      { className: "tools" },
      searchBox("Search the trace", (matches) => update({ matches })),
      hasMessages && checkbox("Show events", (events) => update({ events })),
      hasMessages && checkbox("Only the picked route", (routeOnly) => update({ routeOnly })),
    ),
    html("div", { className: "sequence" }, chartPane, hasMessages && routePane),
  );
  return { element, start: draw };
}
