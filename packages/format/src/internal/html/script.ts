/** The script of the HTML page. It puts the plan's text into the page as text nodes only, never as markup. */
import { ROW_HEIGHT } from "./style.ts";

/** JavaScript, which reads the items from the element `#plan`. */
export const script: string = `
"use strict";
const items = JSON.parse(document.getElementById("plan").textContent);
const [search, modules, actions, count, list, rows, detail] =
  ["search", "modules", "actions", "count", "list", "rows", "detail"].map((id) => document.getElementById(id));
const signs = { keep: " ", add: "+", remove: "-", change: "~" };
const chosen = new Set();
let shown = items;
let selected;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function each(parent, parts, make) {
  for (const part of parts) parent.append(make(part));
  return parent;
}

function drawList() {
  const first = Math.max(0, Math.floor(list.scrollTop / ${ROW_HEIGHT}) - 10);
  const inSight = shown.slice(first, first + Math.ceil(list.clientHeight / ${ROW_HEIGHT}) + 20);
  rows.replaceChildren(...inSight.map((item, index) => {
    const row = element("div", "item " + item.category, element("span", "tag", item.category), element("span", "name", item.name));
    row.style.top = (first + index) * ${ROW_HEIGHT} + "px";
    row.title = item.name;
    row.setAttribute("role", "option");
    row.setAttribute("aria-selected", item === selected);
    row.onclick = () => select(item);
    return row;
  }));
}

function drawChain(item, chain) {
  const steps = [...chain].reverse();
  const picture = each(element("ol", "chain " + item.category), steps, (step) => {
    const kind = (step === steps[0] ? "first cause: " : "") + step.kind;
    return element("li", "", element("small", "", element("span", "", kind), step.location ?? ""), step.sentence);
  });
  picture.append(element("li", "", element("span", "tag", item.category), item.name));
  return picture;
}

function drawRow(row) {
  const note = row.forces ? element("span", "forces", "  # forces replacement") : "";
  return element("div", "row " + row.edit + (row.quoted ? " quoted" : ""), signs[row.edit] + " " + row.text, note);
}

function select(item) {
  selected = item;
  drawList();
  detail.scrollTop = 0;
  if (!item) return detail.replaceChildren(element("p", "dim", items.length ? "No change matches." : "Nothing changes."));
  detail.replaceChildren(element("h2", item.category, element("span", "tag", item.category), item.name));
  each(detail, item.notes, (note) => element("p", "dim", note));
  if (item.causes.length) {
    detail.append(element("h3", "", "Why"), each(element("div", "chains"), item.causes, (chain) => drawChain(item, chain)));
  }
  if (item.rows.length || item.folded) detail.append(element("h3", "", "What changes"));
  each(detail, item.rows, drawRow);
  if (item.folded) detail.append(element("p", "dim", item.folded));
}

function searchText(item) {
  const sentences = item.causes.flat().map((step) => step.sentence);
  return (item.text ??= [item.name, item.folded, item.notes, sentences, item.rows.map((row) => row.text)].flat().join("\\n").toLowerCase());
}

function filter() {
  const words = search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  const module = modules.value;
  shown = items.filter((item) =>
    (chosen.size === 0 || chosen.has(item.category)) &&
    (module === "*" || item.module === module || (module !== "" && item.module.startsWith(module + "."))) &&
    words.every((word) => searchText(item).includes(word)));
  count.textContent = shown.length + " of " + items.length;
  rows.style.height = shown.length * ${ROW_HEIGHT} + "px";
  list.scrollTop = 0;
  select(shown[0]);
}

const totals = new Map();
const paths = new Set();
for (const item of items) {
  totals.set(item.category, (totals.get(item.category) ?? 0) + 1);
  for (let end = item.module.length; end > 0; end = item.module.lastIndexOf(".module.", end - 1)) paths.add(item.module.slice(0, end));
}
each(actions, totals, ([category, total]) => {
  const button = element("button", category, category + " " + total);
  button.setAttribute("aria-pressed", false);
  button.onclick = () => {
    if (!chosen.delete(category)) chosen.add(category);
    button.setAttribute("aria-pressed", chosen.has(category));
    filter();
  };
  return button;
});
each(modules, [...paths].sort(), (path) => new Option(path, path));
search.oninput = modules.onchange = filter;
list.onscroll = window.onresize = drawList;
list.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const index = shown.indexOf(selected) + step;
  if (!shown[index]) return;
  event.preventDefault();
  const top = index * ${ROW_HEIGHT};
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ${ROW_HEIGHT} - list.clientHeight));
  select(shown[index]);
};
filter();
`;
