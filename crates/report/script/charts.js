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
  const named = title ? { title: { text: label(title), standoff: 8, font: { size: 12 } } } : {};
  const plain = { automargin: true, fixedrange: true, gridcolor: GRID, zeroline: false };
  return { ...plain, exponentformat: "none", separatethousands: true, ...named, ...settings };
}

/**
 * An axis of names. They are placed by number, so that equal names keep their own places.
 * @param {string} title
 * @param {string[]} names
 * @param {number} longest
 * @param {number} every With 2, only every second name is shown.
 */
function namesAxis(title, names, longest, every = 1) {
  const places = [...names.keys()].filter((place) => place % every === 0);
  return axis(title, {
    tickvals: places,
    ticktext: places.map((place) => label(names[place] ?? "", longest)),
    range: [-0.5, names.length - 0.5],
    showgrid: false,
    ticks: "outside",
    tickcolor: "#fff",
  });
}

/**
 * Names down the side of a chart, cut to leave it most of the width.
 * @param {string} title
 * @param {string[]} names
 * @param {number} width
 */
function downwards(title, names, width) {
  return { ...namesAxis(title, names, Math.min(40, Math.round(width / 17))), range: [names.length - 0.5, -0.5] };
}

/**
 * The text of a tooltip.
 * @param {(string | undefined)[]} texts
 */
function lines(...texts) {
  return texts.map((text) => label(text ?? "")).join("<br>");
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
      hovertext: values.map(([x, y]) => lines(name, `${shown(x)}: ${shown(y)}`)),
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
      hovertext: values.map((value, index) => lines(categories[index], name, shown(value))),
      hoverinfo: "text",
    })),
    layout: {
      barmode: stacked ? "relative" : "group",
      xaxis: axis(valueTitle),
      yaxis: downwards("", categories, width),
    },
  };
}

/** @param {Value[]} values */
function strongest(values) {
  return values.map((value) => Math.abs(value ?? 0)).reduce((one, other) => Math.max(one, other), 1e-9);
}

/**
 * The shades of a grid, all light enough for black type.
 * @param {MatrixChart} chart
 */
function shades({ values, shading }) {
  if (shading === "differences") {
    // A point or two is never drawn as a strong difference.
    const reach = Math.max(strongest(values.flat()), 0.1);
    return { z: values, zmin: -reach, zmax: reach, colorscale: [[0, "#5aae61"], [0.5, "#f4f5f7"], [1, "#a577bb"]] };
  }
  const ofAll = strongest(values.flat());
  const z = values.map((row) => {
    const full = shading === "periods" ? strongest(row) : ofAll;
    return row.map((value) => value && value / full);
  });
  return { z, zmin: 0, zmax: 1, colorscale: [[0, "#f7f9fc"], [0.5, "#c3d8ec"], [1, "#4a88c4"]] };
}

/**
 * @param {MatrixChart} chart
 * @param {number} width
 * @param {string[][]} table
 * @returns {Plot}
 */
function matrixPlot(chart, width, table) {
  const { rowTitle, columnTitle, rows, columns, shading, texts } = chart;
  const cellWidth = (width - Math.min(200, 0.42 * width)) / columns.length;
  const trace = {
    type: "heatmap",
    ...shades(chart),
    showscale: false,
    xgap: cellWidth > 8 ? 2 : 0,
    ygap: 2,
    text: texts.map((row) => row.map((text) => label(text))),
    texttemplate: cellWidth > 27 ? "%{text}" : "",
    textfont: { size: Math.min(12, cellWidth / 3.2), color: "#000" },
    hovertext: table.slice(1).map(([name, ...cells]) => cells.map((cell, x) => lines(name, columns[x], cell))),
    hoverinfo: "text",
    hoverongaps: false,
  };
  // Periods can do without some of their names. Others turn theirs to fit.
  const across =
    shading === "periods"
      ? { ...namesAxis("", columns, 30, Math.ceil(130 / cellWidth)), tickangle: 0, tickcolor: INK }
      : { ...namesAxis(columnTitle, columns, 18), autotickangles: [0, -60, -90] };
  return {
    // Plotly's types do not know that a heat map takes rows of texts.
    traces: [/** @type {Plotly.Data} */ (/** @type {unknown} */ (trace))],
    layout: {
      width: Math.min(width, 280 + 130 * columns.length),
      xaxis: { ...across, side: "top" },
      yaxis: downwards(columnTitle && rowTitle, rows, width),
    },
  };
}

/**
 * @param {HTMLElement} holder
 * @param {PlotlyChart} chart
 */
function plotOf(holder, chart) {
  switch (chart.kind) {
    case "lines":
      return linesPlot(chart);
    case "bars":
      return barsPlot(chart, holder.clientWidth);
    case "matrix":
      return matrixPlot(chart, holder.clientWidth, tableOf(holder));
    case "shares":
      return sharesPlot(chart, holder.clientWidth, tableOf(holder));
    case "volume":
      return volumePlot(chart, holder.clientWidth, tableOf(holder));
  }
}

/**
 * @param {HTMLElement} holder
 * @param {PlotlyChart} chart
 */
function drawPlot(holder, chart) {
  const { clientWidth: width, clientHeight: height } = holder;
  const { traces, layout } = plotOf(holder, chart);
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
