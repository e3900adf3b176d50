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
 * @param {Element} element
 * @returns {unknown}
 */
function dataAfter(element) {
  return JSON.parse(element.nextElementSibling?.textContent ?? "null");
}
