// Forms whose fields are parameters of the address.

import { h } from "./dom.js";
import { here, to } from "./place.js";

/** @param {import("./dom.js").Child[]} fields */
export function form(...fields) {
  const element = h("form", { class: "filters" }, fields);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const values = [...new FormData(element)].map(([name, value]) => [name, String(value).trim()]);
    const address = to(here().view, Object.fromEntries(values));
    if (address === location.hash) {
      history.replaceState(null, "");
      dispatchEvent(new Event("hashchange"));
    } else {
      location.hash = address;
    }
  });
  element.addEventListener("change", (event) => event.target instanceof HTMLSelectElement && element.requestSubmit());
  return element;
}

/** @param {string} label */
export const submit = (label) => h("button", { id: "go", class: "primary" }, label);

/**
 * @param {string} name
 * @param {string} label
 * @param {import("./dom.js").Attributes} attributes
 */
export function words(name, label, attributes) {
  const input = h("input", { id: name, name, type: "search", autocomplete: "off", ...attributes });
  input.value = here().parameters[name] ?? "";
  return h("label", { class: name }, h("span", {}, label), input);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string[][]} options each a value and its words; an empty value is the default
 */
export function choice(name, label, options) {
  const chosen = here().parameters[name] ?? "";
  const all = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];
  const elements = all.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("label", {}, h("span", {}, label), h("select", { id: name, name }, elements));
}

/**
 * @param {string[]} folders
 * @param {import("./projects.js").Namer} nameOf
 */
export function projectChoice(folders, nameOf) {
  const options = folders
    .map((folder) => [folder, nameOf(folder)])
    .sort(([, one], [, other]) => one.localeCompare(other));
  return choice("project", "Project", [["", "All"], ...options]);
}

export const sinceChoice = () =>
  choice("since", "Time", [
    ["", "Any"],
    ["1d", "Last day"],
    ["7d", "Last week"],
    ["1mo", "Last month"],
    ["1y", "Last year"],
  ]);
