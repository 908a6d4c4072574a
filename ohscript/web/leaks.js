// The page of `ohscript leaks --html`.

import { copyButton, el } from "./dom.js";
import { copySpot, showResult } from "./findings.js";
import { capital, number, rulePlace } from "./format.js";

export function main(result) {
  showResult(result, leakCards(result.leaks));
}

export function leakCards(leaks, spotButton = copySpot) {
  const widest = Math.max(...leaks.map((leak) => leak.gain + leak.ci95));
  return leaks.map((leak, index) => card(leak, index + 1, widest, spotButton));
}

function card(leak, place, widest, spotButton) {
  const fact = (name, ...value) => [el("dt.muted", name), el("dd", el("bdi", value))];
  const gain = `+${leak.gain.toFixed(2)} ± ${leak.ci95.toFixed(2)} bb/100`;
  return el(
    "section.panel.leak",
    el("h2", `${place}. `, el("bdi", rulePlace(leak.rule)), `: ${gain}`),
    bar(leak, widest),
    el(
      "dl",
      leak.rule && fact("Rule", el("code", leak.rule.text)),
      !leak.rule && leak.function && fact("Rule", `None of ${leak.function} answers`),
      fact("When", `${capital(leak.when)}: ${number(100 * leak.share)}% of hands`),
      fact("Instead", el("strong", capital(leak.instead))),
      fact("Spot", el("code", leak.spot), `, where it now plays ${leak.was} `, spotButton(leak)),
    ),
    leak.paste.map(({ place, text }) => [
      el("p.muted", `Paste ${place} `, copyButton("Copy", text)),
      el("pre", text),
    ]),
  );
}

/** The gain, with its interval drawn over its end. */
function bar({ gain, ci95 }, widest) {
  const share = (value) => `${(100 * value) / widest}%`;
  return el(
    ".gain",
    { title: "The gain, with its 95% interval as a line" },
    el(".mean", { style: { width: share(gain) } }),
    el(".interval", { style: { left: share(gain - ci95), width: share(2 * ci95) } }),
  );
}
