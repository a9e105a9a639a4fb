// What the reader presses, types in and chooses from.

import { html } from "./elements.js";

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick) {
  return html("button", { type: "button", onclick }, label);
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
 * Lets part of a drawing be pressed, with the mouse or the keyboard.
 * @param {SVGElement | null} element
 * @param {string} label
 * @param {() => void} onPress
 */
export function actAsButton(element, label, onPress) {
  element?.setAttribute("role", "button");
  element?.setAttribute("tabindex", "0");
  element?.setAttribute("aria-label", label);
  element?.addEventListener("click", onPress);
  element?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onPress();
  });
}

/**
 * @param {string} label
 * @param {(checked: boolean) => void} onChange
 */
export function checkbox(label, onChange) {
  const input = html("input", { type: "checkbox" });
  input.onchange = () => onChange(input.checked);
  return html("label", {}, input, label);
}

/** @type {(text: string) => boolean} */
export const matchesAll = () => true;
