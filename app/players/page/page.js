"use strict";

const RETRY_MS = 1000;
const SILENCE_MS = 25000; // the server repeats itself every ten seconds
const BAND_STEPS = { unhurt: 3, hurt: 2, "badly hurt": 1, Out: 0 };
const byId = (id) => document.getElementById(id);

// Everything is added as a text node, so a name can never become markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function figureCard(figure) {
  const numbers = figure.numbers;
  const exact = numbers !== null && numbers.stamina !== null;
  const out = figure.band === "Out";
  const fill = element("span", "fill");
  const share = exact ? numbers.stamina / numbers.max_stamina : BAND_STEPS[figure.band] / 3;
  fill.style.width = `${100 * share}%`;

  const facts = figure.ap === null ? [] : [`AP ${figure.ap}`];
  if (numbers) {
    facts.push(...numbers.armor.map(([type, now, full]) => `Armor ${now}/${full} ${type}`));
    if (numbers.drama) facts.push(`Drama ${numbers.drama}`);
    if (numbers.stance !== "balanced") facts.push(numbers.stance);
    facts.push(...numbers.counters.map(([name, number]) => `${name} ${number}`));
  }
  const mark = figure.acting ? "▶ " : figure.done ? "✓ " : "";
  const health = exact ? `${numbers.stamina}/${numbers.max_stamina}${out ? " Out" : ""}` : figure.band;
  const card = element(
    "article",
    `figure ${numbers ? "hero" : "foe"} ${figure.band.replace(" ", "-").toLowerCase()}`,
    element("h2", "", element("bdi", "name", mark + figure.name), element("span", "health", health)),
    element("div", exact ? "bar" : "bar banded", fill),
    element(
      "p",
      "facts",
      ...figure.conditions.map((name) => element("bdi", "condition", name)),
      ...facts.map((fact) => element("bdi", "", fact)),
    ),
  );
  card.classList.toggle("acting", figure.acting);
  card.classList.toggle("done", figure.done);
  return card;
}

function show(view) {
  document.title = view.title;
  for (const part of ["title", "clock", "headline"]) byId(part).textContent = view[part];
  byId("figures").classList.toggle("crowded", view.figures.length > 12);
  byId("figures").replaceChildren(...view.figures.map(figureCard));
  byId("log").replaceChildren(...view.log.map((seen) => element("li", seen.kind, seen.text)).reverse());
  // Nobody scrolls a TV, so it must keep the one who acts in sight by itself.
  if (matchMedia("(min-width: 900px)").matches) {
    document.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
  }
}

let shown = byId("view").textContent;

function connect() {
  const socket = new WebSocket(new URL("live", location.href).href.replace(/^http/, "ws"));
  let watchdog = setTimeout(retry, SILENCE_MS);

  function retry() {
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    byId("offline").hidden = false;
    setTimeout(connect, RETRY_MS);
  }

  socket.onclose = retry;
  socket.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, SILENCE_MS);
    byId("offline").hidden = true;
    if (data !== shown) show(JSON.parse((shown = data)));
  };
}

show(JSON.parse(shown));
connect();
