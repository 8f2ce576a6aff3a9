// Small helpers for elements and numbers.

export const byId = (id) => document.getElementById(id);

/** Makes an element. Children that are `false`, `undefined` or empty are left out, and strings stay text. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const grouped = new Intl.NumberFormat("en").format;

export function counted(number, one, many = `${one}s`) {
  return `${grouped(number)} ${number === 1 ? one : many}`;
}

export const spaced = (word) => word.replaceAll("-", " ");

/** Returns true if a modifier key is held, as for a new tab. Such events are left to the browser. */
export const isModified = (event) => event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
