// The DOM helpers of the three pages, and the data that page.py embeds in them.
// Text from a site goes into a page only through element(), so it stays text.

import { toRecords } from "./collections.js";

/** @typedef {Node | string | number | false | null | undefined} Child All that is falsy but 0 is left out. */
/** @typedef {Child | Child[]} Content */

/** @type {{ schemes: string[], placeholder: string }} `placeholder` is the URL of a folder that has no public one. */
export const urlRules = await loadJson("urls");

// The overview links so to the reports of a site whose last run has failed.
const outdated = document.querySelector("template#outdated");
if (location.search === "?outdated" && outdated instanceof HTMLTemplateElement) outdated.replaceWith(outdated.content);

/** @param {string} name */
export async function loadBytes(name) {
  const text = atob(byId(`data-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @param {string} name */
export async function loadJson(name) {
  return JSON.parse(new TextDecoder().decode(await loadBytes(name)));
}

/** @param {string} name */
export async function loadTable(name) {
  return toRecords(await loadJson(name));
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {Event} event */
export function targetOf(event) {
  return /** @type {HTMLElement} */ (event.target);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">> & { style?: string }} properties
 * @param {...Content} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...toNodes(children));
  return made;
}

/** @param {Content[]} contents */
export function toNodes(contents) {
  const nodes = [];
  for (const child of contents.flat()) {
    if (typeof child === "number") nodes.push(String(child));
    else if (child) nodes.push(child);
  }
  return nodes;
}

/**
 * A link to a site's URL. Anything but a web address, such as javascript:, is shown and cannot be clicked.
 * @param {string} url
 */
export function siteLink(url, text = url) {
  const isWebAddress = urlRules.schemes.some((scheme) => url.toLowerCase().startsWith(scheme));
  if (!isWebAddress || url.startsWith(urlRules.placeholder)) return element("span", { title: url }, text);
  return element("a", { href: url, target: "_blank", title: url }, text);
}
