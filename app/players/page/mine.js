// On a phone: the player's own hero, pinned on top, and when their turn will come.

import { armorName, outOf } from "./cards.js";
import { byId, element, redraw, setText } from "./dom.js";
import { bandClass, healthBar, isExact, pips, stateText } from "./health.js";
import { nameOf, shortName } from "./names.js";
import { capitalised, listed, withOneStop } from "./words.js";

const KEY = "scuffle-hero";
const NUMBERS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const mine = byId("mine");
let chosen = "";
let showAgain = () => {};

// A browser that blocks storage throws. The choice then lasts until the page is closed.
try {
  chosen = localStorage.getItem(KEY) ?? "";
} catch {}

function choose(name) {
  chosen = name;
  try {
    localStorage.setItem(KEY, name);
  } catch {}
  showAgain();
}

function button(className, name, ...children) {
  const node = element("button", className, ...children);
  node.addEventListener("click", () => choose(name));
  return node;
}

function chooser(names) {
  const buttons = names.map((name) => button("", name, nameOf("", name)));
  return [element("p", "prompt", "Tap your hero"), element("div", "choices", ...buttons)];
}

function stat(className, label, value, most = "") {
  const number = element("b", "", `${value}`, element("small", "", most));
  return element("div", `stat ${className}`, number, element("span", "", label));
}

function stats(hero, view) {
  const numbers = hero.numbers;
  const all = [];
  if (isExact(hero)) all.push(stat("stamina", view.stamina_label, numbers.stamina, `/${numbers.max_stamina}`));
  if (numbers.temp) all.push(stat("good", "Temporary", `+${numbers.temp}`));
  if (numbers.injuries) {
    const { injuries, wounds, threshold } = numbers.injuries;
    all.push(stat(injuries ? "warn" : "", "Injuries", injuries));
    all.push(stat(wounds ? "bad" : "", "Wounds", wounds, threshold === null ? "" : `/${threshold}`));
  }
  for (const [type, now, full] of numbers.armor) all.push(stat("", armorName(type), now, outOf(numbers, now, full)));
  if (numbers.uses_drama) all.push(stat("drama", "Drama", numbers.drama));
  if (hero.ap !== null) all.push(stat("", "AP", hero.ap));
  return all;
}

const row = (className, label, text) => element("li", className, element("b", "", label), " ", text);

function rows(numbers) {
  const all = numbers.effects.map(({ name, does, lasts }) => {
    const left = lasts && !lasts.startsWith("until") ? `${lasts} left` : lasts;
    return row("effect", name, [does, left].filter(Boolean).join(" · "));
  });
  for (const roll of numbers.injuries?.due ?? []) all.unshift(row("effect", roll, ""));
  if (numbers.injuries?.penalty) all.push(row("effect", "Rolls at", numbers.injuries.penalty));
  if (numbers.stance !== "balanced") all.push(row("", "Stance", numbers.stance));
  for (const { name, left, full, back } of numbers.uses) all.push(row("brief", name, `${pips(left, full)} ${back}`));
  for (const [name, number] of numbers.counters) all.push(row("brief", name, `${number}`));
  if (numbers.powers.length) all.push(row("", "Powers", numbers.powers.join(", ")));
  if (numbers.intel.length) {
    all.push(row("", "Intel", numbers.intel.map(([name, held]) => `${held} on ${shortName(name)}`).join(", ")));
  }
  if (numbers.gear_count) all.push(row("", "Gear", numbers.gear.join(", ") || `${numbers.gear_count} ready`));
  for (const [about, text] of numbers.facts) all.push(row("", `On ${shortName(about)}`, text));
  return all;
}

function pinned(hero, view) {
  const state = hero.band === "Out" ? element("span", "health", stateText(hero)) : null;
  return [
    element("h2", "", nameOf("", hero.name), state, button("change", "", "Not you?")),
    element("div", "stats", ...stats(hero, view)),
    healthBar(hero),
    element("ul", "rows", ...rows(hero.numbers)),
  ];
}

function outlook(hero, view) {
  if (hero.band === "Out") return `You are ${stateText(hero)}.`;
  if (hero.acting) return "Your turn!";
  if (view.now !== null) {
    if (hero.ap === null || !view.up_next) return "";
    if (hero.held) return "You cannot act.";
    const before = view.figures.slice(0, view.figures.indexOf(hero)).filter((figure) => !figure.held).map((figure) => figure.name);
    const count = capitalised(NUMBERS[before.length] ?? `${before.length}`);
    return before.length ? `${count} ${before.length === 1 ? "acts" : "act"} before you: ${listed(before)}.` : "";
  }
  if (view.order.includes(hero.name) && view.up_next) {
    const acting = view.figures.find((figure) => figure.acting);
    const before = view.order[(view.order.indexOf(hero.name) + view.order.length - 1) % view.order.length];
    if (hero.held) return "You cannot act.";
    return view.up_next === `Next: ${hero.name}` && acting ? "You are next." : `You act after ${before}.`;
  }
  if (view.next_side === null && !view.up_next) return "";
  const isWaiting = (figure) => figure.turns_left && figure.picked_by === hero.picked_by;
  const others = view.figures.filter((figure) => figure !== hero && isWaiting(figure)).map((figure) => figure.name);
  if (isWaiting(hero)) return `Still to act: ${listed(["you", ...others])}.`;
  const you = hero.held ? "You cannot act." : "You have acted.";
  return others.length ? `${you} Still to act: ${listed(others)}.` : you;
}

export function showMine(view, isTv) {
  showAgain = () => showMine(view, isTv);
  const heroes = isTv ? [] : view.figures.filter((figure) => figure.numbers).sort((one, other) => one.seat - other.seat);
  const names = heroes.map((figure) => figure.name);
  const hero = heroes.find((figure) => figure.name === chosen);
  mine.hidden = !heroes.length;
  mine.className = hero ? `pinned hero ${bandClass(hero)}${hero.acting ? " up" : ""}` : "hero";
  redraw(mine, hero ?? names, () => (hero ? pinned(hero, view) : chooser(names)));
  setText(byId("outlook"), hero ? withOneStop(outlook(hero, view)) : "");
  byId("outlook").classList.toggle("up", Boolean(hero?.acting));
}
