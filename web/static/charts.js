// Draws each figure.chart from the data inside it, which charts.py describes.
(() => {
  const DAY = 86_400_000;
  const ROW_HEIGHT = 24;

  // Plotly reads some HTML in its labels, and ours come from untrusted files.
  const asText = (text) => String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
  const hasValue = (values) => values?.some((value) => value !== null);

  function colour(name, opacity = 1) {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    const [red, green, blue] = getComputedStyle(probe).color.match(/[\d.]+/g);
    probe.remove();
    return `rgba(${red}, ${green}, ${blue}, ${opacity})`;
  }

  // One closed shape over the days that have an expected range.
  function band(chart, series) {
    const judged = chart.labels.map((_, at) => at).filter((at) => series.low[at] !== null);
    const back = [...judged].reverse();
    return {
      name: "Expected",
      x: [...judged, ...back].map((at) => chart.labels[at]),
      y: [...judged.map((at) => series.high[at]), ...back.map((at) => series.low[at])],
      mode: "none",
      fill: "toself",
      fillcolor: colour(series.colour, 0.14),
      hoverinfo: "skip",
    };
  }

  function traces(chart, series, index) {
    const ink = colour(series.colour);
    const isSideways = chart.axis === "names";
    const trace = {
      name: asText(shortened(series.name, 48)),
      // Rows go by number, as two things may share a name.
      x: isSideways ? series.values : chart.labels,
      y: isSideways ? chart.labels.map((_, at) => at) : series.values,
      marker: { color: ink },
      hovertemplate: `%{${isSideways ? "x" : "y"}:${chart.format}}${isSideways ? "<extra></extra>" : ""}`,
    };
    if (series.mark === "bar") {
      const pattern = { shape: series.is_hatched ? "/" : "", size: 5, solidity: 0.55, fgcolor: ink, bgcolor: colour("card") };
      const width = chart.axis === "days" ? barWidth(chart.labels) : undefined;
      return [{ ...trace, type: "bar", orientation: isSideways ? "h" : "v", width, marker: { color: ink, pattern } }];
    }
    if (series.mark === "step") return [{ ...trace, mode: "lines", line: { color: ink, width: 2, shape: "hv" } }];
    if (series.mark === "dot") {
      if (!series.low) return [{ ...trace, mode: "markers", marker: { color: ink, size: 7 } }];
      const array = series.high.map((high, at) => high - series.values[at]);
      const arrayminus = series.low.map((low, at) => series.values[at] - low);
      const error_x = { array, arrayminus, color: colour(series.colour, 0.45), width: 0, thickness: 2 };
      return [{ ...trace, mode: "markers", marker: { color: ink, size: 8 }, error_x }];
    }
    if (series.mark === "flag") {
      return [{ ...trace, mode: "markers", marker: { color: ink, symbol: "x", size: 7 }, cliponaxis: false, hovertemplate: null, hoverinfo: "skip" }];
    }
    const symbol = ["circle", "square", "diamond", "triangle-up", "cross"][index % 5];
    const mode = chart.labels.length > 60 ? "lines" : "lines+markers";
    const line = { ...trace, mode, line: { color: ink, width: 1.5 }, marker: { color: ink, symbol } };
    return hasValue(series.low) ? [band(chart, series), line] : [line];
  }

  // Sparse arrivals get bars wider than a day, though never so wide that two touch.
  function barWidth(days) {
    const times = days.map(Date.parse);
    const gaps = times.slice(1).map((time, at) => time - times[at]);
    return 0.8 * Math.min(...gaps, Math.max(DAY, (times.at(-1) - times[0]) / 30));
  }

  function caveatMarks(chart) {
    return {
      name: chart.notes_name,
      x: chart.labels,
      y: chart.notes.map((note) => (note ? 1 : null)),
      yaxis: "y2",
      text: chart.notes.map((note) => asText(note ?? "")),
      mode: "markers",
      marker: { color: colour("warning"), symbol: "triangle-down", size: 8 },
      cliponaxis: false,
      hovertemplate: "%{text}",
    };
  }

  function incidentShapes(chart) {
    const shown = chart.incidents.filter((incident) => incident.last_day >= chart.labels[0]);
    return shown.map((incident) => ({
      type: "rect",
      layer: "below",
      yref: "paper",
      x0: Date.parse(incident.first_day) - DAY / 2,
      x1: Date.parse(incident.last_day) + DAY / 2,
      y0: 0,
      y1: 1,
      fillcolor: colour("warning", 0.2),
      line: { width: 0 },
    }));
  }

  function axes(chart, width) {
    const plain = { automargin: true, fixedrange: true, zeroline: false, gridcolor: colour("rule"), linecolor: colour("edge") };
    const values = { ...plain, tickformat: chart.format, rangemode: chart.starts_at_zero ? "tozero" : "normal", nticks: 6, ticklabelstandoff: 6 };
    if (chart.axis === "names") {
      const names = {
        ...plain,
        showgrid: false,
        range: [chart.labels.length - 0.5, -0.5],
        tickvals: chart.labels.map((_, at) => at),
        ticktext: chart.labels.map((label) => asText(shortened(label, Math.floor(width / 16)))),
        ticklabelstandoff: 8,
      };
      return { xaxis: { ...values, ...(chart.is_ratio && ratioScale(chart.series[0])) }, yaxis: names };
    }
    const times = { ...plain, showgrid: false, showline: true, spikecolor: colour("edge"), spikethickness: -1 };
    const scale = chart.axis === "days" ? dayScale(chart.labels) : { type: "category", nticks: Math.floor(width / 80), tickangle: 0 };
    const caveats = { overlaying: "y", range: [0, 1], visible: false, fixedrange: true };
    return { xaxis: { ...times, ...scale }, yaxis: { ...values, ...bandCeiling(chart.series[0]) }, yaxis2: caveats };
  }

  // A wide band must not flatten what was seen.
  function bandCeiling(series) {
    const ceiling = 1.6 * Math.max(...series.values, ...(series.low ?? []));
    return ceiling > 0 && Math.max(...(series.high ?? [])) > ceiling && { range: [0, ceiling] };
  }

  // It always reaches 1×, which is no change.
  function ratioScale(series) {
    const [low, high] = [Math.min(1, ...series.low), Math.max(1, ...series.high)].map(Math.log10);
    const steps = high - low > 2 ? [1] : high - low > 1 ? [1, 3] : [1, 2, 5];
    const tickvals = [-3, -2, -1, 0, 1, 2, 3, 4].flatMap((power) => steps.map((step) => step * 10 ** power));
    const ticktext = tickvals.map((value) => `${value.toLocaleString("en")}×`);
    return { type: "log", range: [low - 0.05, high + 0.05], tickvals, ticktext };
  }

  function dayScale(days) {
    const [first, last] = [days[0], days.at(-1)].map(Date.parse);
    const margin = Math.max(DAY, barWidth(days));
    const ticks = last - first < 7 * DAY && { tickvals: days, tickformat: "%-d %b" };
    return { type: "date", range: [first - margin, last + margin], hoverformat: "%a %-d %b %Y", ...ticks };
  }

  function draw(plot, chart) {
    const data = chart.series.flatMap((series, at) => (hasValue(series.values) ? traces(chart, series, at) : []));
    if (hasValue(chart.notes)) data.push(caveatMarks(chart));
    const shapes = incidentShapes(chart);
    const layout = {
      ...axes(chart, plot.clientWidth),
      shapes,
      barmode: "stack",
      bargap: 0.3,
      margin: { t: 8, r: 12, b: 24, l: 8 },
      font: { family: getComputedStyle(plot).fontFamily, size: 12, color: colour("muted") },
      paper_bgcolor: "rgba(0, 0, 0, 0)",
      plot_bgcolor: "rgba(0, 0, 0, 0)",
      showlegend: data.length + shapes.length > 1,
      legend: { orientation: "h", x: 0, y: 1.04, yanchor: "bottom", traceorder: "normal" },
      hovermode: chart.axis === "names" ? "y" : "x unified",
      hoverlabel: { bgcolor: colour("card"), bordercolor: colour("edge"), font: { color: colour("text") }, namelength: -1 },
    };
    return Plotly.react(plot, data, layout, { displayModeBar: false, responsive: true, showTips: false });
  }

  // The chart as a table, for keyboards and screen readers.
  function listNumbers(details, chart) {
    const columns = chart.series.flatMap((series) => [[series.name, series.values], ["Low", series.low], ["High", series.high]]);
    const shown = [["", chart.labels], ...columns, [chart.notes_name, chart.notes]].filter(([, values]) => hasValue(values));
    const region = Object.assign(document.createElement("div"), { className: "scroll", tabIndex: 0 });
    const table = details.appendChild(region).appendChild(document.createElement("table"));
    const header = table.insertRow();
    for (const [name] of shown) header.appendChild(document.createElement("th")).textContent = name;
    chart.labels.forEach((_, at) => {
      const row = table.insertRow();
      for (const [, values] of shown) row.insertCell().textContent = values[at]?.toLocaleString("en") ?? "";
    });
  }

  const figures = [...document.querySelectorAll(".chart:has(.plot)")].map((figure) => {
    const chart = JSON.parse(figure.querySelector("script").textContent);
    const plot = figure.querySelector(".plot");
    const details = figure.querySelector(".numbers");
    if (chart.axis === "names") plot.style.height = `${chart.labels.length * ROW_HEIGHT + 40}px`;
    if (chart.series.length > 3) plot.style.height = "24rem";
    details.addEventListener("toggle", () => listNumbers(details, chart), { once: true });
    return { plot, chart };
  });

  async function drawAll() {
    for (const { plot, chart } of figures) {
      await draw(plot, chart);
      plot.classList.add("drawn");
      // Let the page answer between charts.
      await new Promise((resume) => setTimeout(resume));
    }
  }

  function start() {
    drawAll();
    addEventListener("themechange", drawAll);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
  }

  // Plotly is large, so only pages with a chart load it. The report has it already.
  if (window.Plotly) start();
  else if (figures.length) {
    const script = Object.assign(document.createElement("script"), { src: "/plotly/plotly.min.js", onload: start });
    document.head.append(script);
  }
})();
