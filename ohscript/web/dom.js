// Building elements. Strings always become text nodes, so users' text is never markup.

/**
 * el("button.primary", { onclick, title }, "Go"). Properties are optional; `style` is an object;
 * children may be nested arrays, and null and false are left out.
 */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") {
      for (const [key, setting] of Object.entries(value)) element.style.setProperty(key, setting);
    } else if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else if (value != null) {
      element.setAttribute(name, value);
    }
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  const nodes = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) nodes.append(child);
  }
  element.replaceChildren(nodes);
  return element;
}

/** Buttons of which one is pressed. `choices` maps each value to its label. */
export function segmented(label, choices, chosen, onChoose) {
  const press = (value) => {
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === value);
  };
  const buttons = Object.entries(choices).map(([value, text]) =>
    el("button", { type: "button", value, onclick: () => (press(value), onChoose(value)) }, text),
  );
  press(chosen);
  return el(".segmented", { role: "group", "aria-label": label }, buttons);
}

export function copyButton(label, text) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      button.textContent = "The browser refused";
    }
    setTimeout(() => (button.textContent = label), 1500);
  };
  const button = el("button.small", { onclick: copy }, label);
  return button;
}

/** Light or dark. Until it is pressed, the page follows the system. */
export function themeButton() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const other = () => {
    const current = root.dataset.theme ?? (system.matches ? "dark" : "light");
    return current === "dark" ? "light" : "dark";
  };
  const label = () => (button.textContent = other() === "dark" ? "Dark theme" : "Light theme");
  const button = el("button", { onclick: () => ((root.dataset.theme = other()), label()) });
  system.addEventListener("change", label);
  label();
  return button;
}

/** Scrolls `box` alone, and not the page, until `child` shows. */
export function reveal(box, child) {
  const outer = box.getBoundingClientRect();
  const inner = child.getBoundingClientRect();
  if (inner.top < outer.top) box.scrollTop -= outer.top - inner.top + 28;
  else if (inner.bottom > outer.bottom) box.scrollTop += inner.bottom - outer.bottom + 28;
}
