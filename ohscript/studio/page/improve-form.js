// What to run, against whom, and at which table.

import { field, select, textInput } from "./parts.js";
import { GAMES, PLAYERS } from "./setup.js";
import { el, fill } from "./web/dom.js";

const USUAL_HANDS = { leaks: "by the table", exploit: "10,000", compare: "100,000" };

export function createImproveForm() {
  let tool = "leaks";
  const handsByTool = {};
  const amount = (label, properties) =>
    textInput(label, { type: "number", min: 0, step: "any", ...properties });
  const opponents = el(".opponents");
  const game = select("Game to play", GAMES, "", () => {});
  const seats = select("Seats", PLAYERS, "", () => {});
  const stack = textInput("Stacks to play, in big blinds", { title: "100, or 20-200 for a mix" });
  const ante = amount("Ante, in big blinds", { placeholder: 0 });
  const rake = amount("Rake, in percent", { placeholder: 0 });
  const cap = amount("Rake cap, in big blinds", { placeholder: "none" });
  const hands = amount("How many to play", { min: 1, max: 1e12, step: 1 });
  const sng = el("input", { type: "checkbox", onchange: () => setTool(tool) });
  const fields = {
    opponents: el("fieldset", el("legend", "Opponents, who repeat to fill the seats"), opponents),
    seats: field("Seats", seats),
    rake: field("Rake, %", rake),
    cap: field("Cap, bb", cap),
    hands: field("Hands", hands),
    sng: el("label", sng, " Sit-and-go"),
  };
  const element = el(
    ".table-choices",
    fields.opponents,
    el(".setup", field("Game", game), fields.seats, field("Stacks, bb", stack)),
    el(".setup", field("Ante, bb", ante), fields.rake, fields.cap),
    el(".setup", fields.hands, fields.sng),
  );
  const isSng = () => tool === "compare" && sng.checked;

  function setTool(name) {
    // A hand costs each tool a very different time.
    handsByTool[tool] = hands.value;
    hands.value = handsByTool[name] ?? "";
    tool = name;
    fields.opponents.hidden = fields.seats.hidden = tool === "exploit";
    fields.sng.hidden = tool !== "compare";
    fields.rake.hidden = fields.cap.hidden = rake.disabled = cap.disabled = isSng();
    fill(fields.hands.firstChild, isSng() ? "Tournaments" : "Hands");
    hands.placeholder = isSng() ? "1,000" : USUAL_HANDS[tool];
    stack.placeholder = isSng() ? "75" : "100";
  }

  /** As the studio's `improve-choices` gives them. */
  function setChoices(choices) {
    const box = (name) => {
      const checked = choices.chosen.includes(name) ? "" : null;
      return el("label", el("input", { type: "checkbox", value: name, checked }), " ", name);
    };
    fill(opponents, choices.opponents.map(box));
    [game.value, seats.value, sng.checked] = [choices.game, choices.seats, choices.sng];
    setTool(tool);
  }

  function question() {
    const numbers = Object.entries({ ante, rake, rake_cap: cap, hands })
      .filter(([, input]) => input.value && !input.disabled)
      .map(([name, input]) => [name, input.valueAsNumber]);
    return {
      tool,
      opponents: [...opponents.querySelectorAll(":checked")].map((box) => box.value),
      game: game.value,
      seats: Number(seats.value),
      stack: stack.value,
      sng: isSng(),
      ...Object.fromEntries(numbers),
    };
  }

  return { element, setTool, setChoices, question };
}
