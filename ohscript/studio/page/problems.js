// Which version is shown, why the last save did not load, and what lint has to say.

import { latest, STOPPED } from "./api.js";
import { prose } from "./parts.js";
import { el, fill } from "./web/dom.js";
import { counted, number, rulePlace } from "./web/format.js";

export function createProblems(studio, onWarnings) {
  const version = el("span.tag.version", { role: "status" });
  const toggle = el("button.small", { hidden: "", "aria-expanded": false, onclick: toggleList });
  const name = el("b.name");
  const lost = el(".banner.failed", { role: "alert", hidden: "" }, el("b", STOPPED));
  const errors = el(".banner.failed", { role: "alert", tabindex: 0, hidden: "" });
  const list = el(".banner.warnings", { hidden: "" });
  let linted = null;

  const lint = latest("lint", toggle, ({ warnings = [], count = 0 }) => {
    studio.warnings = warnings;
    toggle.hidden = !count;
    if (!count && !list.hidden) toggleList();
    fill(toggle, `⚠\ufe0e ${counted(count, "warning")}`);
    fill(list, warnings.map(warningLine), more(count - warnings.length));
    onWarnings();
  });

  function toggleList() {
    list.hidden = !list.hidden;
    toggle.setAttribute("aria-expanded", !list.hidden);
  }

  function warningLine(warning) {
    const open = () => studio.showLine(warning.file, warning.line);
    return el(
      "p",
      { title: warning.text },
      el("button.link", { onclick: open }, rulePlace(warning)),
      " ",
      prose(warning.message),
    );
  }

  async function update() {
    const { formula } = studio;
    const count = formula.error_count;
    fill(name, formula.name);
    fill(version, count ? "does not load" : `version ${formula.version}`);
    version.className = `tag version ${count ? "failed" : "same"}`;
    errors.hidden = !count;
    const shown = formula.version
      ? `Below is version ${formula.version}, the last that loaded.`
      : "No version has loaded yet. Mend it and save.";
    fill(
      errors,
      el("p", el("b", whereErrorsAre(formula), " "), shown),
      formula.errors.map((error) => el("pre", error.text)),
      more(count - formula.errors.length),
    );
    if (count && linted === formula.version) return;
    linted = formula.version;
    studio.warnings = [];
    // Lint takes long on a large formula, so the decision goes first.
    await studio.deciding;
    lint();
  }

  return {
    status: el(".status", name, version, toggle),
    element: el(".banners", lost, errors, list),
    update,
    setLink: (linked) => (lost.hidden = linked),
  };
}

/** The errors may be in a library, a part of the bot or the table map. */
function whereErrorsAre({ errors, error_count }) {
  const files = [...new Set(errors.map(({ file }) => file.split(/[\\/]/).at(-1)))];
  // An error without a place names its file in its own words.
  if (files.includes("")) return "The last save does not load.";
  const verb = files.length > 1 ? "have" : "has";
  return `${new Intl.ListFormat("en").format(files)} ${verb} ${counted(error_count, "error")}.`;
}

function more(count) {
  return count > 0 && el("p.muted", prose(`${number(count)} more: \`ohscript check\` shows all.`));
}
