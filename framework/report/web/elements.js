// Builds HTML. A string always becomes a text node, so nothing from a model is read as markup.

/** @typedef {Node | string | false | null | undefined} Content */
/**
 * @typedef {{id?: string, className?: string, title?: string, ariaLabel?: string, type?: string,
 *   placeholder?: string, href?: string, onclick?: () => void}} Properties
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} properties
 * @param {Content[]} contents
 */
export function html(tag, properties = {}, ...contents) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...contents);
  return element;
}

/**
 * Replaces what is in an element.
 * @param {Element} element
 * @param {Content[]} contents
 */
export function fill(element, ...contents) {
  element.replaceChildren(...contents.flatMap((content) => content || []));
}

/** @param {Content[]} contents */
export function note(...contents) {
  return html("p", { className: "note" }, ...contents);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick) {
  return html("button", { type: "button", onclick }, label);
}

/**
 * A part of the report, to which the bar at the top links.
 * @param {string} id
 * @param {string} title
 * @param {Content[]} contents
 */
export function section(id, title, ...contents) {
  return html("section", { id }, html("h2", {}, title), ...contents);
}

/**
 * @param {string} label
 * @param {(matches: (text: string) => boolean) => void} onSearch gets a test for the typed words
 */
export function searchBox(label, onSearch) {
  const input = html("input", { type: "search", placeholder: label, ariaLabel: label });
  input.oninput = () => {
    const words = input.value.toLowerCase().split(/\s+/);
    onSearch((text) => words.every((word) => text.toLowerCase().includes(word)));
  };
  return input;
}

/**
 * @param {string} label
 * @param {string[]} options
 * @param {number} chosen
 * @param {(index: number) => void} onChoice
 */
export function chooser(label, options, chosen, onChoice) {
  const select = html("select", { ariaLabel: label });
  for (const option of options) select.append(html("option", {}, option));
  select.selectedIndex = chosen;
  select.onchange = () => onChoice(select.selectedIndex);
  return html("label", {}, label, select);
}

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
    const part = items.slice(shown, 3 * shown || atFirst);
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

/**
 * A path, with its last part stressed.
 * @param {string} path
 */
export function pathLabel(path) {
  const last = path.lastIndexOf(".") + 1;
  const owner = html("span", { className: "faint" }, path.slice(0, last));
  return html("span", { className: "path" }, owner, path.slice(last));
}

/** @param {[name: string, value: Content][]} facts those with no value are left out */
export function factList(facts) {
  const known = facts.filter(([, value]) => value);
  const entries = known.map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value)),
  );
  return html("dl", {}, ...entries);
}
