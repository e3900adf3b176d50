// Turns the plain data of a chart into Plotly's traces and layout.

const INK = "#1c2430";
const GRID = "#e6e9ee";
/** @type {Plotly.Dash[]} */
const DASHES = ["solid", "dash", "dot", "dashdot"];

/**
 * @param {string} title
 * @param {Partial<Plotly.LayoutAxis>} settings
 * @returns {Partial<Plotly.LayoutAxis>}
 */
function axis(title, settings = {}) {
  const named = title ? { title: { text: label(title), standoff: 8 } } : {};
  return { automargin: true, fixedrange: true, gridcolor: GRID, zeroline: false, ...named, ...settings };
}

/**
 * An axis of names. They are placed by number, so that equal names keep their own places.
 * @param {string} title
 * @param {string[]} names
 * @param {number} longest
 * @param {boolean} downwards
 */
function namesAxis(title, names, longest, downwards) {
  const range = [-0.5, names.length - 0.5];
  return axis(title, {
    tickvals: names.map((_, index) => index),
    ticktext: names.map((name) => label(name, longest)),
    range: downwards ? range.reverse() : range,
    showgrid: false,
    ticks: "outside",
    tickcolor: "#fff",
  });
}

/**
 * The letters of a name that fit beside a chart.
 * @param {number} width
 */
function roomForNames(width) {
  return Math.min(40, Math.round(width / 18));
}

/** @param {Value} value */
function shown(value) {
  return value?.toLocaleString("en", { maximumSignificantDigits: Math.abs(value) < 1000 ? 4 : 15 }) ?? "";
}

/**
 * @param {LinesChart} chart
 * @returns {Plot}
 */
function linesPlot({ xTitle, yTitle, series }) {
  const xs = [...new Set(series.flatMap(({ values }) => values.map(([x]) => x)))];
  return {
    traces: series.map(({ name, colour, values }, index) => ({
      type: "scatter",
      mode: values.length > 40 ? "lines" : "lines+markers",
      name: label(name, 40),
      x: values.map(([x]) => x),
      y: values.map(([, y]) => y),
      line: { color: colour, width: 2, dash: DASHES[index % DASHES.length] },
      hovertext: values.map(([x, y]) => `${label(name)}<br>${shown(x)}: ${shown(y)}`),
      hoverinfo: "text",
    })),
    // A few epochs get no tick at one and a half.
    layout: { xaxis: axis(xTitle, xs.length < 8 ? { tickvals: xs } : {}), yaxis: axis(yTitle) },
  };
}

/**
 * @param {BarsChart} chart
 * @param {number} width
 * @returns {Plot}
 */
function barsPlot({ valueTitle, stacked, categories, series }, width) {
  return {
    traces: series.map(({ name, colour, values }) => ({
      type: "bar",
      orientation: "h",
      name: label(name, 40),
      x: values,
      y: values.map((_, index) => index),
      marker: { color: colour, line: { color: "#fff", width: 1 } },
      text: stacked ? [] : values.map(shown),
      textposition: "auto",
      constraintext: "none",
      textangle: 0,
      hovertext: values.map((value, index) => `${label(categories[index] ?? "")}<br>${label(name)}: ${shown(value)}`),
      hoverinfo: "text",
    })),
    layout: {
      barmode: stacked ? "relative" : "group",
      xaxis: axis(valueTitle),
      yaxis: namesAxis("", categories, roomForNames(width), true),
    },
  };
}

/**
 * @param {MatrixChart} chart
 * @param {number} width
 * @returns {Plot}
 */
function matrixPlot({ rowTitle, columnTitle, rows, columns, values, texts }, width) {
  const hovers = texts.map((row, y) =>
    row.map((text, x) => `${label(rows[y] ?? "")}<br>${label(columns[x] ?? "")}<br>${label(text)}`),
  );
  const trace = {
    type: "heatmap",
    z: values,
    zmin: 0,
    colorscale: [[0, "#f3f6fa"], [0.5, "#7fa9d0"], [1, "#143a63"]],
    showscale: false,
    xgap: 2,
    ygap: 2,
    text: texts.map((row) => row.map((text) => label(text))),
    texttemplate: "%{text}",
    hovertext: hovers,
    hoverinfo: "text",
  };
  return {
    // Plotly's types do not know that a heat map takes rows of texts.
    traces: [/** @type {Plotly.Data} */ (/** @type {unknown} */ (trace))],
    layout: {
      width: Math.min(width, 280 + 100 * columns.length),
      xaxis: namesAxis(columnTitle, columns, 20, false),
      yaxis: namesAxis(rowTitle, rows, roomForNames(width), true),
    },
  };
}

/**
 * @param {PlotlyChart} chart
 * @param {number} width
 */
function plotOf(chart, width) {
  switch (chart.kind) {
    case "lines":
      return linesPlot(chart);
    case "bars":
      return barsPlot(chart, width);
    case "matrix":
      return matrixPlot(chart, width);
  }
}

/**
 * @param {HTMLElement} holder
 * @param {PlotlyChart} chart
 */
function drawPlot(holder, chart) {
  const { clientWidth: width, clientHeight: height } = holder;
  const { traces, layout } = plotOf(chart, width);
  /** @type {Partial<Plotly.Layout>} */
  const shared = {
    width,
    height,
    margin: { l: 8, r: 12, t: 12, b: 8 },
    font: { family: getComputedStyle(holder).fontFamily, size: 12, color: INK },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal" },
    hoverlabel: { bgcolor: "#fff", bordercolor: INK, font: { color: INK }, align: "left" },
    hovermode: "closest",
    dragmode: false,
  };
  void Plotly.newPlot(holder, traces, { ...shared, ...layout }, { displayModeBar: false, showTips: false });
  // With this, the style sheet can shrink the chart to a sheet of paper.
  for (const layer of holder.querySelectorAll(".main-svg")) {
    layer.setAttribute("viewBox", `0 0 ${layout.width ?? width} ${height}`);
  }
}
