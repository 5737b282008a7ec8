// Making elements. A string given as a child is always text.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((each) => each || each === 0);

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** `h("p.note", {title}, "text", element)`. Children that are false, null or empty are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = dress(document.createElement(tag), attributes, children);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

export function shape(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

export function button(selector, label, onclick, attributes = {}) {
  return h(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

// The two ways in for markup. The server builds it from elements, and escapes a ruleset's text.

export function drawing(text) {
  const wrapped = `<svg xmlns="http://www.w3.org/2000/svg">${text}</svg>`;
  const parsed = new DOMParser().parseFromString(wrapped, "image/svg+xml");
  // The inspector says more than a tooltip could.
  parsed.querySelectorAll("title").forEach((each) => each.remove());
  return document.adoptNode(parsed.documentElement.firstElementChild);
}

export function fragment(text) {
  return document.adoptNode(
    new DOMParser().parseFromString(text, "text/html").body.firstElementChild,
  );
}

export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Redraws an element, and keeps the keyboard in it if it was there. */
export function refill(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  fill(element, children);
  if (hadFocus) {
    const next =
      element.querySelector("[data-first]") ?? element.querySelector("input, button:enabled");
    if (!next) element.tabIndex = -1;
    (next ?? element).focus({ preventScroll: true });
  }
}

export const isTyping = (event) =>
  event.isComposing || event.target.matches("input, textarea, select");

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
