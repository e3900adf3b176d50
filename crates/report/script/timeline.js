// The charts that run over time.

const DAY = 86_400_000;

/**
 * An axis whose ticks fall on the starts of periods. Plotly's own would name Sundays, where weeks
 * start on Mondays.
 * @param {string[]} starts
 * @param {number} width
 */
function timeAxis(starts, width) {
  const length = Date.parse(starts[1] ?? "") - Date.parse(starts[0] ?? "");
  const every = Math.ceil(starts.length / Math.min(10, width / 70));
  return axis("", {
    type: "date",
    showgrid: false,
    ticks: "outside",
    tickangle: 0,
    tickvals: starts.filter((_, index) => index % every === 0),
    tickformat: length < DAY ? "%H:%M\n%-d %b" : length < 28 * DAY ? "%-d %b\n%Y" : "%b\n%Y",
  });
}

/**
 * The outline of a series' intervals: a closed shape for each run of periods that has posts.
 * @param {string[]} starts
 * @param {SharesChart["series"][number]["values"]} values
 */
function bandOutline(starts, values) {
  /** @type {[string | null, Value][]} */
  const outline = [];
  /** @type {[string | null, Value][]} */
  let lows = [];
  for (const [index, value] of [...values, null].entries()) {
    const start = starts[index] ?? null;
    if (value) {
      outline.push([start, value[2]]);
      lows.unshift([start, value[1]]);
    } else if (lows.length > 0) {
      outline.push(...lows, [null, null]);
      lows = [];
    }
  }
  return { x: outline.map(([x]) => x), y: outline.map(([, y]) => y) };
}

/**
 * @param {SharesChart} chart
 * @param {number} width
 * @param {string[][]} table
 * @returns {Plot}
 */
function sharesPlot({ starts, series, rough, level, alerts }, width, table) {
  const isRough = starts.map((_, index) => rough.includes(index));
  /** @type {Plotly.Data[]} */
  const bands = series.map(({ name, colour, values }) => ({
    ...bandOutline(starts, values),
    type: "scatter",
    mode: "none",
    fill: "toself",
    fillcolor: `${colour}26`,
    legendgroup: name,
    showlegend: false,
    hoverinfo: "skip",
  }));
  /** @type {Plotly.Data[]} */
  const curves = series.map(({ name, colour, values }, place) => ({
    type: "scatter",
    mode: "lines+markers",
    name: label(name, 40),
    legendgroup: name,
    x: starts,
    y: values.map((value) => value?.[0] ?? null),
    line: { color: colour, width: 2, dash: DASHES[place % DASHES.length] },
    marker: {
      size: isRough.map((hollow) => (hollow ? 6 : starts.length > 40 ? 2 : 5)),
      color: isRough.map((hollow) => (hollow ? "#fff" : colour)),
      line: { color: colour, width: 1.2 },
      opacity: 1,
    },
    hovertext: table.slice(1).map((row) => lines(row[0], `${name}: ${row[place + 1]}`)),
    hoverinfo: "text",
  }));
  /** @type {Partial<Plotly.Shape>[]} */
  const shapes = alerts.map(([start, end]) => ({
    type: "rect",
    layer: "below",
    x0: start,
    x1: end ?? [start, starts.at(-1) ?? start].sort().at(-1),
    yref: "paper",
    y0: 0,
    y1: 1,
    fillcolor: "#fdf0cb",
    line: { width: 1, color: "#f0cf73" },
  }));
  if (level !== null) {
    const line = { color: "#566173", width: 1, dash: /** @type {const} */ ("dot") };
    shapes.push({ type: "line", xref: "paper", x0: 0, x1: 1, y0: level, y1: level, line });
  }
  return {
    traces: [...bands, ...curves],
    layout: {
      shapes,
      showlegend: series.length > 1,
      hovermode: "x",
      xaxis: timeAxis(starts, width),
      yaxis: axis("", { tickformat: "~%", rangemode: "tozero" }),
    },
  };
}

/**
 * @param {VolumeChart} chart
 * @param {number} width
 * @param {string[][]} table
 * @returns {Plot}
 */
function volumePlot({ starts, posts }, width, table) {
  const hovertext = table.slice(1).map(([name, all, distinct]) => lines(name, `${all}; ${distinct} without copies`));
  /** @type {Partial<Plotly.PlotData>} */
  const bars = { type: "bar", x: starts, hovertext, hoverinfo: "text" };
  const hatched = { color: "#fff", pattern: { shape: /** @type {const} */ ("/"), fgcolor: "#33608c", size: 6 } };
  return {
    traces: [
      { ...bars, y: posts.map(([counted]) => counted), marker: { color: "#33608c" } },
      { ...bars, y: posts.map(([counted, whole]) => whole - counted), marker: hatched },
    ],
    layout: { barmode: "stack", showlegend: false, xaxis: timeAxis(starts, width), yaxis: axis("") },
  };
}
