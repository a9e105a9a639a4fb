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
 * A part of the report, to which the bar at the top links.
 * @param {string} id
 * @param {string} title
 * @param {Content[]} contents
 */
export function section(id, title, ...contents) {
  return html("section", { id }, html("h2", {}, title), ...contents);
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

/**
 * The outline of an arrowhead with its tip at x, y that points along dx, dy.
 * @param {number} x
 * @param {number} y
 * @param {number} dx
 * @param {number} dy
 */
export function arrowHead(x, y, dx, dy) {
  const length = Math.hypot(dx, dy);
  const [a, b] = [dx / length, dy / length];
  return `M${x},${y}l${-7 * a + 3.5 * b},${-7 * b - 3.5 * a}l${-7 * b},${7 * a}z`;
}
