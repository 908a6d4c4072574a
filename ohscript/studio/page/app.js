// The page: its tabs, the spot that they share, and what a save sets off.

import { ask, followSaves } from "./api.js";
import { createChart } from "./chart.js";
import { createDecision } from "./decision.js";
import { createHistories } from "./histories.js";
import { createImprove } from "./improve.js";
import { address, kept } from "./parts.js";
import { createProblems } from "./problems.js";
import { createRanges } from "./ranges.js";
import { createSpotPanel } from "./spot.js";
import { createSymbols } from "./symbols.js";
import { createVerdict } from "./verdict.js";
import { el, fill, themeButton } from "./web/dom.js";
import { capital } from "./web/format.js";

const VIEW_KEYS = /^(Arrow.*|Escape|Home|End|[dD])$/;

/** What every view reads, and may ask for. */
const studio = {
  formula: null,
  spot: null,
  decision: null,
  deciding: null, // a promise, while `decision` is out of date
  warnings: [],
  /** Opens the Decision view on a line, and says why its rule did or did not fire. */
  showLine(file, line) {
    show("decision", true);
    views.decision.inquire(file, line);
  },
  /** Opens the Decision view on the spot in a server's answer, and on a rule's `place` if given. */
  async open(answer, place = null) {
    const from = location.search;
    const spot = await answer;
    // A slow answer must not pull the user back from where they have gone meanwhile.
    if (location.search !== from) return;
    if (spot.error) return spot.error;
    address.set({ spot: spot.text, view: "decision" }, true);
    views.decision.forget();
    panel.setText(spot.text);
    takeSpot(spot);
    show("decision");
    views.decision.focus();
    await studio.deciding;
    if (place && studio.spot === spot) views.decision.inquire(place.file, place.line);
  },
};

const views = {
  decision: createDecision(studio),
  symbols: createSymbols(studio),
  chart: createChart(studio),
  hands: createHistories(studio),
  ranges: createRanges(studio),
  improve: createImprove(studio),
};
const names = Object.keys(views);
const verdict = createVerdict(studio, () => views.decision.update());
const problems = createProblems(studio, () => views.decision.showWarnings());
const panel = createSpotPanel((spot, text, asStep) => {
  visit = null;
  address.set({ spot: text }, asStep);
  takeSpot(spot);
  views[current].update();
});
let current = "decision";
let visit = null; // the latest following of the address; an older one is dropped

const tabs = names.map((name, index) =>
  el(
    "button",
    {
      role: "tab",
      id: `tab-${name}`,
      title: `Key ${index + 1}`,
      // After a mouse's click the keys belong to the view; for the keyboard they stay with the tabs.
      onclick: (event) => (event.detail ? enterView(index) : show(name, true)),
    },
    capital(name),
  ),
);
const main = el(
  "main",
  panel.element,
  el(
    ".stack-of-views",
    verdict.element,
    names.map((name) =>
      el(
        `.view.${name}-view`,
        { role: "tabpanel", "aria-labelledby": `tab-${name}` },
        views[name].element,
      ),
    ),
  ),
);

function takeSpot(spot) {
  studio.spot = spot;
  panel.draw(spot);
  verdict.update();
}

function show(name, asStep = false) {
  views[current].leave?.();
  current = names.includes(name) ? name : "decision";
  if (asStep) address.set({ view: current }, true);
  main.querySelectorAll(".view").forEach((view, index) => {
    const chosen = names[index] === current;
    view.hidden = !chosen || !studio.spot; // every view needs a spot
    tabs[index].setAttribute("aria-selected", chosen);
    tabs[index].tabIndex = chosen ? 0 : -1;
  });
  const wide = Boolean(views[current].wide);
  main.classList.toggle("wide", wide);
  panel.element.hidden = verdict.element.hidden = wide;
  if (studio.spot) views[current].update();
}

async function followAddress() {
  const text = address.get("spot") ?? studio.formula.first_spot;
  const thisVisit = (visit = {});
  panel.setText(text);
  let spot = await ask("spot", { spot: text });
  if (thisVisit !== visit) return;
  panel.showFault(spot.error);
  if (spot.error) spot = studio.spot ?? (await ask("spot", { spot: studio.formula.first_spot }));
  else address.set({ spot: text });
  if (!spot.error) takeSpot(spot);
  show(address.get("view"));
}

async function takeSave(formula) {
  const before = studio.formula;
  studio.formula = formula;
  document.title = `${formula.name} · ohscript studio`;
  if (!studio.spot) {
    await followAddress();
  } else if (formula.run !== before.run) {
    // Started again: at the spot that it now names, or else at what was typed meanwhile.
    const spot = formula.first_spot === before.first_spot ? panel.text() : formula.first_spot;
    address.set({ spot }, true);
    await followAddress();
  } else {
    verdict.update();
    views[current].update();
  }
  problems.update();
}

function moveAmongTabs(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey) return;
  const index = (names.indexOf(current) + step + names.length) % names.length;
  event.preventDefault();
  show(names[index], true);
  tabs[index].focus();
}

function enterView(index) {
  show(names[index], true);
  document.activeElement.blur();
}

/** Gives a key to the view's list or grid, as if that had been clicked first. */
function handToView({ key, shiftKey, target }) {
  const view = main.querySelector(".view:not([hidden])");
  const receiver = view?.querySelector('[role="listbox"], .hand-grid > [tabindex="0"]');
  if (!receiver || target.closest(".view, .banners")) return false;
  receiver.focus();
  receiver.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
  return true;
}

function shortcut(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  if (event.target.closest("dialog")) return;
  if (event.target.closest("input, select, textarea")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (names[event.key - 1]) enterView(event.key - 1);
  else if (event.key === "s" && !panel.element.hidden) panel.focus();
  else if (event.key === "/")
    main.querySelector(".view:not([hidden]) :is(input:not([type=checkbox]), textarea)")?.select();
  else if (!VIEW_KEYS.test(event.key) || !handToView(event)) return;
  event.preventDefault();
}

const root = document.documentElement;
if (kept.get("theme")) root.dataset.theme = kept.get("theme");
const theme = themeButton();
theme.addEventListener("click", () => kept.set("theme", root.dataset.theme));

fill(
  document.body,
  el(
    "header.top",
    el("h1.brand", "ohscript ", el("span.muted", "studio")),
    el("nav", { role: "tablist", "aria-label": "Views", onkeydown: moveAmongTabs }, tabs),
    problems.status,
    theme,
  ),
  problems.element,
  main,
);
show(address.get("view"));
addEventListener("keydown", shortcut);
addEventListener("popstate", followAddress);
followSaves(takeSave, problems.setLink);
