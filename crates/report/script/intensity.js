// The slider of intensity, and the cloud that it drives.

const GREYS = ["#3b4554", "#667285"];
/** @type {Record<string, (pull: number, rank: number) => string | undefined>} */
const PALETTES = {
  direction: (pull, rank) => (pull < 0 ? ["#b84f00", "#7f3500"] : pull > 0 ? ["#0072b2", "#003c60"] : GREYS)[rank % 2],
  blues: (_, rank) => BLUES[rank % BLUES.length],
  varied: (_, rank) => ["#332288", "#117733", "#882255", "#00669f", "#b84f00"][rank % 5],
  black: () => INK,
};

/** @param {number} value */
function signed(value) {
  return value.toLocaleString("en", { signDisplay: "exceptZero", maximumSignificantDigits: 3 }).replace("-", "−");
}

/** @param {number} count */
function postCount(count) {
  return `${shown(count)} post${count === 1 ? "" : "s"}`;
}

/**
 * The words of a band that the controls let through, best first.
 * @param {IntensityMatrix} matrix
 * @param {Band} band
 * @param {FormData} controls
 * @returns {BandWord[]}
 */
function chosenWords(matrix, band, controls) {
  const hidden = String(controls.get("hidden")).toLowerCase().split(/[,،]/).map((term) => term.trim());
  const words = band.cells.flatMap(([index, posts, pull]) => {
    const word = matrix.words[index];
    if (!word || posts < Number(controls.get("fewest"))) return [];
    const [text, allPosts, isSentiment, isEmoji, quotes] = word;
    const isHidden = isEmoji ? controls.has("hideEmoji") : isSentiment && controls.has("hideSentiment");
    return isHidden || hidden.includes(text.toLowerCase()) ? [] : [{ text, posts, pull, allPosts, quotes }];
  });
  if (controls.get("size") === "posts") words.sort((one, other) => other.posts - one.posts);
  return words.slice(0, Math.max(1, Number(controls.get("most")) || 60));
}

/**
 * Shows a word's counts and posts.
 * @param {Element} root
 * @param {BandWord} word
 * @param {Band} band
 */
function openWord(root, word, band) {
  const pool = part(root, "template", HTMLTemplateElement).content.children;
  const quotes = word.quotes.flatMap((index) => pool[index]?.cloneNode(true) ?? []);
  const here = `At ${signed(band.intensity)} it is in ${shown(word.posts)} of ${postCount(band.posts)}`;
  const counts = `Used in ${postCount(word.allPosts)} in all. ${here}, with a mean pull of ${signed(word.pull)}.`;
  const examples = quotes.length > 0 ? " Examples, of any intensity:" : "";
  const panel = part(root, ".word", HTMLElement);
  panel.replaceChildren(element("strong", word.text), element("p", counts + examples), ...quotes);
  panel.scrollIntoView({ block: "nearest" });
}

/**
 * Makes a cloud's words buttons that share one stop of the Tab key.
 * @param {{ word: BandWord, group: SVGElement }[]} drawn
 * @param {(word: BandWord) => void} open
 */
function makePressable(drawn, open) {
  for (const [place, { word, group }] of drawn.entries()) {
    const press = () => {
      for (const other of drawn) other.group.setAttribute("aria-pressed", String(other.group === group));
      open(word);
    };
    group.setAttribute("role", "button");
    group.tabIndex = place === 0 ? 0 : -1;
    group.addEventListener("click", press);
    group.addEventListener("keydown", (event) => {
      const move = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (move) drawn.at((place + move) % drawn.length)?.group.focus();
      else if (event.key === "Enter" || event.key === " ") press();
      else return;
      event.preventDefault();
    });
  }
}

/**
 * @param {BandWord} word
 * @param {(word: BandWord) => void} open
 */
function wordRow(word, open) {
  const button = element("button", word.text);
  button.type = "button";
  button.addEventListener("click", () => open(word));
  return element("tr", element("th", button), element("td", shown(word.posts)), element("td", signed(word.pull)));
}

/**
 * Draws, above the slider, how many posts each of its stops has.
 * @param {Element} holder
 * @param {Band[]} bands
 * @param {Band} chosen
 */
function drawBands(holder, bands, chosen) {
  const fullest = Math.max(1, ...bands.map(({ posts }) => posts));
  const columns = bands.map((band) => {
    const column = element("i");
    column.style.height = band.posts > 0 ? `max(2px, ${(100 * band.posts) / fullest}%)` : "0";
    column.classList.toggle("chosen", band === chosen);
    return column;
  });
  holder.replaceChildren(...columns);
}

/**
 * Draws everything that depends on the controls.
 * @param {Element} root
 * @param {IntensityMatrix} matrix
 */
function drawIntensity(root, matrix) {
  const controls = new FormData(part(root, "form", HTMLFormElement));
  const slider = part(root, "[name=intensity]", HTMLInputElement);
  const { step = 1, bands = [] } = matrix.precisions[Number(controls.get("precision"))] ?? {};
  // The browser moves the slider to the nearest of its new stops.
  slider.step = String(step);
  const band = bands.find(({ intensity }) => intensity === slider.valueAsNumber);
  if (!band) return;

  const words = chosenWords(matrix, band, controls);
  // A word list gives no pull to the words that it lacks.
  const byPull = controls.get("size") === "pull" && words.some(({ pull }) => pull !== 0);
  const palette = PALETTES[String(controls.get("palette"))];
  const sized = words
    .map((word) => ({ ...word, weight: byPull ? Math.abs(word.pull) : word.posts }))
    .sort((one, other) => other.weight - one.weight)
    .map((word, rank) => ({ ...word, colour: palette?.(word.pull, rank) ?? INK }));
  const drawn = drawCloud(part(root, ".sky", HTMLElement), sized, Number(controls.get("vertical")) / 100);
  const open = (/** @type {BandWord} */ word) => openWord(root, word, band);
  makePressable(drawn, open);
  part(root, "form tbody", HTMLElement).replaceChildren(...sized.map((word) => wordRow(word, open)));
  drawBands(part(root, ".columns", HTMLElement), bands, band);

  const status = [
    `${postCount(band.posts)} at this intensity.`,
    words.length > 0 ? `Words shown: ${drawn.length}, sized by ${byPull ? "pull" : "posts"}.` : "No word to show.",
    drawn.length < words.length ? "The table has those that do not fit." : "",
    words.length > 0 && controls.get("palette") === "direction" ? "Orange pulls down, and blue up." : "",
  ];
  part(root, "[name=chosen]", HTMLOutputElement).value = signed(band.intensity);
  part(root, "[name=status]", HTMLOutputElement).value = status.join(" ");
}

/**
 * Gives the function that draws. Nothing is read before its first call.
 * @param {Element} root
 */
function startIntensity(root) {
  const form = part(root, "form", HTMLFormElement);
  const slider = part(root, "[name=intensity]", HTMLInputElement);
  /** @type {IntensityMatrix | undefined} */
  let matrix;
  const draw = () => {
    if (!matrix) {
      matrix = /** @type {IntensityMatrix} */ (dataAfter(form));
      // Start at the most negative stop that has more than a handful of posts.
      const bands = matrix.precisions.at(-1)?.bands ?? [];
      const enough = Math.min(30, Math.max(...bands.map(({ posts }) => posts)));
      slider.value = String(bands.find(({ posts }) => posts >= enough)?.intensity ?? 0);
    }
    drawIntensity(root, matrix);
  };
  form.addEventListener("input", draw);
  form.addEventListener("submit", (event) => event.preventDefault());
  return draw;
}
