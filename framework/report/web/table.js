// Long lists, of which the page shows only the start at first.

import { button } from "./controls.js";
import { fill, html, note } from "./elements.js";

/** @import { Content } from "./elements.js" */

/**
 * Puts the first few items into `container`, and returns a line that offers the rest. So the time
 * that the page takes to open does not grow with the model.
 * @template Item
 * @param {Element} container
 * @param {Item[]} items
 * @param {number} atFirst
 * @param {(item: Item) => Node} draw
 */
export function showInParts(container, items, atFirst, draw) {
  const offer = note();
  let shown = 0;
  const showMore = () => {
    const wanted = 3 * shown || atFirst;
    const part = items.slice(shown, items.length <= 1.15 * wanted ? undefined : wanted);
    container.append(...part.map(draw));
    shown += part.length;
    offer.hidden = shown === items.length;
    fill(offer, `${shown} of ${items.length} `, button("Show more", showMore));
  };
  showMore();
  return offer;
}

/**
 * @template Row
 * @typedef {{title: string, cell: (row: Row) => Content, className?: string}} Column
 */

/**
 * @template Row
 * @param {Row[]} rows
 * @param {(Column<Row> | false)[]} wanted
 * @param {number} atFirst
 */
export function table(rows, wanted, atFirst = 40) {
  const columns = wanted.flatMap((column) => column || []);
  const titles = columns.map(({ title, className = "" }) => html("th", { className }, title));
  const body = html("tbody");
  const offer = showInParts(body, rows, atFirst, (row) =>
    html(
      "tr",
      {},
      ...columns.map(({ cell, className = "" }) => html("td", { className }, cell(row))),
    ),
  );
  const head = html("thead", {}, html("tr", {}, ...titles));
  return html("div", { className: "table" }, html("table", {}, head, body), offer);
}
