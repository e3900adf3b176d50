// Starts the page. A chart is drawn when it nears the screen, so that a long page opens fast.

/** @type {Map<Element, () => void>} */
const refreshers = new Map();
const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) refreshers.get(target)?.();
  },
  { rootMargin: "300px" },
);

/**
 * Has an element drawn when it is first needed, and again if its width changes.
 * @param {HTMLElement} holder
 * @param {() => void} draw
 */
function drawLazily(holder, draw) {
  let drawnWidth = 0;
  refreshers.set(holder, () => {
    if (holder.closest("details:not([open])") || [0, drawnWidth].includes(holder.clientWidth)) return;
    drawnWidth = holder.clientWidth;
    draw();
  });
  nearScreen.observe(holder);
}

for (const holder of document.querySelectorAll("div.chart")) {
  if (!(holder instanceof HTMLElement)) continue;
  drawLazily(holder, () => {
    const chart = /** @type {Chart} */ (dataAfter(holder));
    if (chart.kind === "cloud") drawCloudChart(holder, chart);
    else drawPlot(holder, chart);
  });
}

for (const root of document.querySelectorAll(".intensity")) {
  drawLazily(part(root, ".sky", HTMLElement), startIntensity(root));
}

/** @param {string} hash */
function openTopic(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

// A click, as well as a change of address: the same link may be followed twice.
addEventListener("click", ({ target }) => {
  if (target instanceof Element) openTopic(target.closest("a")?.getAttribute("href") ?? "#none");
});
addEventListener("hashchange", () => openTopic(location.hash));
if (location.hash) openTopic(location.hash);

document.getElementById("print-brief")?.addEventListener("click", () => {
  document.body.classList.add("only-brief");
  print();
});
addEventListener("afterprint", () => document.body.classList.remove("only-brief"));

/** Has every chart looked at again: an observer reports at once on an element that is new to it. */
function lookAgain() {
  nearScreen.disconnect();
  for (const holder of refreshers.keys()) nearScreen.observe(holder);
}
addEventListener("resize", lookAgain);
addEventListener("toggle", lookAgain, { capture: true });

addEventListener("beforeprint", () => {
  if (document.body.classList.contains("only-brief")) return;
  for (const refresh of refreshers.values()) refresh();
});
