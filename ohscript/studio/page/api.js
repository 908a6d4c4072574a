// Questions to the server. An answer with `error` tells of a slip in what was typed.

export const STOPPED = "The studio is not running. Start it again, and this page carries on.";

export async function ask(name, fields = {}, signal = null) {
  try {
    const response = await fetch(`api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(fields),
      signal,
    });
    if (response.ok) return await response.json();
    if (response.status !== 503) return { error: `No answer: ${await response.text()}` };
  } catch {
    // Nobody listens at that address.
  }
  return { error: STOPPED };
}

/**
 * For a question of which only the latest matters: asking again, or `cancel`, stops the server's
 * work on the last, whose `draw` is then never called. `element` is marked busy meanwhile.
 */
export function latest(name, element, draw) {
  let pending = null;
  const cancel = () => {
    pending?.abort();
    element.setAttribute("aria-busy", false);
  };
  const again = async (fields) => {
    cancel();
    const { signal } = (pending = new AbortController());
    element.setAttribute("aria-busy", true);
    const answer = await ask(name, fields, signal);
    if (signal.aborted) return;
    element.setAttribute("aria-busy", false);
    draw(answer, fields);
  };
  return Object.assign(again, { cancel });
}

/** Calls `onSave` now and at each save, and `onLink` with whether the server is there. */
export async function followSaves(onSave, onLink) {
  let seen = "";
  for (;;) {
    // A browser allows few connections to one server, so hidden tabs hold none.
    const hiding = new AbortController();
    const { signal } = hiding;
    document.addEventListener("visibilitychange", () => hiding.abort(), { signal });
    if (seen && document.hidden) {
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      continue;
    }
    const formula = await ask("formula", { seen }, signal);
    if (signal.aborted) continue;
    hiding.abort();
    onLink(!formula.error);
    if (formula.error) {
      seen = "";
      await new Promise((resolve) => setTimeout(resolve, 1000));
    } else {
      seen = formula.stamp;
      await onSave(formula);
    }
  }
}
