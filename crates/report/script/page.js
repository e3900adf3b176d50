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

addEventListener("resize", () => {
  // An observer reports on each new element at once.
  nearScreen.disconnect();
  for (const holder of refreshers.keys()) nearScreen.observe(holder);
});

addEventListener("beforeprint", () => {
  for (const refresh of refreshers.values()) refresh();
});
