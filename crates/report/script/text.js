// Keeps users' text as text.

/**
 * Text for Plotly, which reads tags and entities in labels. It is set apart from the direction of
 * what is around it, and cut to a length.
 * @param {string} text
 */
function label(text, longest = 80) {
  const letters = [...text];
  const cut = letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : text;
  return `\u2068${cut.replace(/[&<>%]/g, (mark) => `&#${mark.charCodeAt(0)};`)}\u2069`;
}

/**
 * The JSON that the template put right after an element.
 * @param {Element} before
 * @returns {unknown}
 */
function dataAfter(before) {
  return JSON.parse(before.nextElementSibling?.textContent ?? "null");
}

/**
 * The cells of the table that goes with a chart, its header first.
 * @param {Element} holder
 */
function tableOf(holder) {
  const rows = holder.parentElement?.querySelector("table")?.rows ?? [];
  return [...rows].map((row) => [...row.cells].map((cell) => cell.textContent));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children A string becomes text, never markup.
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * An element that the template always writes.
 * @template {Element} Kind
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Kind} kind
 */
function part(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${selector}`);
}
