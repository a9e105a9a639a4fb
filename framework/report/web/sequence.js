// The messages of a traced run, of which the reader picks one to follow.

import { checkbox, matchesAll, searchBox } from "./controls.js";
import { fill, html, note, section } from "./elements.js";
import { counted, formatNumber } from "./format.js";
import { fateOf, routeList } from "./route_list.js";
import { sequenceChart } from "./sequence_chart.js";

/** @import { Excerpt, Hop } from "./excerpt" */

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
      if (view.routeOnly && step.route !== picked?.route) return false;
      return view.matches(`${words} ${step.text} ${fateOf(step)}`);
    });
    /** @param {Hop} hop */
    const reveal = (hop) => {
      const place = chart.placeOf(hop);
      if (place)
        chartPane.scrollTo(
          place.x - chartPane.clientWidth / 2,
          place.y - chartPane.clientHeight / 2,
        );
    };
    const showRoute = () => {
      chart.highlight(picked);
      if (picked) fill(routePane, ...routeList(excerpt, picked, { reveal, search }));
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

  const searchInput = searchBox("Search the trace", (matches) => update({ matches }));
  /** @param {string} text */
  const search = (text) => {
    searchInput.value = text;
    searchInput.dispatchEvent(new Event("input"));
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
      searchInput,
      hasMessages && checkbox("Show events", (events) => update({ events })),
      hasMessages && checkbox("Only the picked route", (routeOnly) => update({ routeOnly })),
    ),
    html("div", { className: "sequence" }, chartPane, hasMessages && routePane),
  );
  return { element, start: draw };
}
