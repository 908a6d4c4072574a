// Under a rule that did not fire: the search for a spot in which it does.

import { ask, latest } from "./api.js";
import { errorLine, prose } from "./parts.js";
import { el, fill } from "./web/dom.js";

const OTHER_LINE = "The formula itself would have played hero's earlier turns otherwise.";

export function createFinder(studio) {
  const element = el(".finder", { role: "status" });
  let remarks = { spot: null, text: "" }; // on the spot that was opened last

  const search = latest("find", element, (answer, place) => {
    const open = async (spot, text = "") => {
      const found = await ask("spot", { spot });
      remarks = { spot: found.text, text };
      const error = await studio.open(found, place);
      if (error) fill(element, errorLine(error));
    };
    const spotLink = (spot) => el("button.link", { onclick: () => open(spot) }, spot);
    if (answer.error) return fill(element, errorLine(answer.error));
    if (!answer.spot) {
      const heading = answer.is_dead ? "It can never fire: " : "No spot was found: ";
      const nearest = answer.nearest && el("p", "Nearest: ", spotLink(answer.nearest));
      return fill(element, el("p", el("b", heading), prose(answer.reason), "."), nearest);
    }
    const pins = Object.entries(answer.given).map(([name, value]) => `--set ${name}=${value}`);
    if (!pins.length) return open(answer.spot, answer.own_line ? "" : OTHER_LINE);
    fill(
      element,
      el("p", "It fires in ", spotLink(answer.spot), ", but needs what a spot cannot say."),
      el("p", "Start the studio with ", el("code", pins.join(" "))),
    );
  });

  /** `place` has the rule's `file` and `line`. */
  function offer(place) {
    const begin = () => {
      const stop = el("button.small", { onclick: () => offer(place) }, "Stop");
      fill(element, el("p", "Searching… ", stop));
      search(place);
    };
    search.cancel();
    return fill(element, el("button.small", { onclick: begin }, "Find a spot where it does"));
  }

  /** For a rule that fires. */
  function remark() {
    return (
      remarks.spot === studio.spot.text && remarks.text !== "" && el("p.caution", remarks.text)
    );
  }

  const isSearching = () => element.getAttribute("aria-busy") === "true";
  return { offer, remark, isSearching, cancel: search.cancel };
}
