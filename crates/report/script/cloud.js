// Word clouds. The same words in the same room always get the same places. The browser shapes each
// word whole, so Urdu stays joined and runs from right to left.

const SVG = "http://www.w3.org/2000/svg";
const SMALLEST_FONT = 11;
const BLUES = ["#143a63", "#33608c", "#0f76ad", "#566173"];
const ruler = document.createElement("canvas").getContext("2d");

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
function shape(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * The first place on a spiral from the centre where a box touches no other.
 * @param {number} width
 * @param {number} height
 * @param {Box[]} taken
 * @param {Box} room
 * @returns {Box | undefined}
 */
function freePlace(width, height, taken, room) {
  // The golden angle sends each word off in a new direction.
  const start = taken.length * 2.4;
  /** @type {Box | undefined} */
  let obstacle;
  for (let turn = 0; turn < 260; turn += Math.min(0.4, 8 / (turn + 1))) {
    const x = room.x + (turn / 360) * room.width * Math.cos(start + turn);
    const y = room.y + (turn / 360) * room.height * Math.sin(start + turn);
    if (2 * Math.abs(x - room.x) + width > room.width || 2 * Math.abs(y - room.y) + height > room.height) continue;
    const touches = (/** @type {Box} */ box) =>
      2 * Math.abs(x - box.x) < width + box.width && 2 * Math.abs(y - box.y) < height + box.height;
    if (obstacle && touches(obstacle)) continue;
    obstacle = taken.find(touches);
    if (!obstacle) return { x, y, width, height };
  }
  return undefined;
}

/**
 * Places words, heaviest first, and leaves out those that find no room.
 * @template {CloudWord} Word
 * @param {Word[]} words
 * @param {Box} room
 * @param {{ largestFont: number, family: string, vertical: number }} style
 */
function placeWords(words, room, { largestFont, family, vertical }) {
  const heaviest = words[0]?.weight || 1;
  /** @type {Box[]} */
  const taken = [];
  return words.flatMap((word, rank) => {
    if (!ruler) return [];
    const size = Math.max(SMALLEST_FONT, largestFont * (word.weight / heaviest) ** 0.6);
    ruler.font = `600 ${size}px ${family}`;
    const { width, actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = ruler.measureText(word.text);
    const upright = Math.floor((rank + 1) * vertical) > Math.floor(rank * vertical);
    const [along, across] = [width + 4 + size / 5, above + below + 5];
    const box = upright ? freePlace(across, along, taken, room) : freePlace(along, across, taken, room);
    if (!box) return [];
    taken.push(box);
    return [{ word, box, size, upright, baseline: (above - below) / 2 }];
  });
}

/**
 * Fills an element with a cloud, in the largest type at which all the words fit.
 * @template {CloudWord} Word
 * @param {HTMLElement} holder
 * @param {Word[]} words Heaviest first.
 * @param {number} vertical The share of the words that stand upright.
 */
function drawCloud(holder, words, vertical) {
  const { clientWidth: width, clientHeight: height } = holder;
  const room = { x: width / 2, y: height / 2, width, height };
  const style = { largestFont: Math.min(56, width / 8), family: getComputedStyle(holder).fontFamily, vertical };
  let placed = placeWords(words, room, style);
  while (placed.length < words.length && style.largestFont > 1.5 * SMALLEST_FONT) {
    style.largestFont *= 0.82;
    placed = placeWords(words, room, style);
  }
  const drawn = placed.map(({ word, box, size, upright, baseline }) => {
    const text = shape("text", { y: baseline, "font-size": size, transform: `rotate(${upright ? -90 : 0})` });
    text.textContent = word.text;
    // A line of type is taller than its ink, and would take the clicks of its neighbours.
    const target = shape("rect", { x: -box.width / 2, y: -box.height / 2, width: box.width, height: box.height });
    const group = shape("g", { transform: `translate(${box.x} ${box.y})`, fill: word.colour });
    group.append(target, text);
    return { word, group };
  });
  const cloud = shape("svg", { class: "cloud", viewBox: `0 0 ${width} ${height}` });
  cloud.append(...drawn.map(({ group }) => group));
  holder.replaceChildren(cloud);
  return drawn;
}

/**
 * @param {HTMLElement} holder
 * @param {CloudChart} chart
 */
function drawCloudChart(holder, chart) {
  const words = chart.words
    .map(([text, weight]) => ({ text, weight: Math.abs(weight ?? 0) }))
    .filter(({ weight }) => weight > 0)
    .sort((one, other) => other.weight - one.weight)
    .slice(0, 300)
    .map((word, rank) => ({ ...word, colour: BLUES[rank % BLUES.length] ?? INK }));
  drawCloud(holder, words, 0);
}
