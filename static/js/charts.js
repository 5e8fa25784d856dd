// Draws each [data-figure] with Plotly. Each chart's numbers are also in a table beside it.
(() => {
  const config = { displayModeBar: false, showSendToCloud: false, responsive: true };

  // Figures name their colours as CSS variables, which Plotly cannot read for itself.
  function figureOf(chart) {
    const style = getComputedStyle(chart);
    const figure = JSON.parse(chart.dataset.figure, (key, value) => {
      const variable = /color$|^\d+$/.test(key) && /^var\((--chart-\w+)\)$/.exec(value);
      return variable ? style.getPropertyValue(variable[1]).trim() : value;
    });
    figure.layout.font.family = style.fontFamily;
    return figure;
  }

  async function draw(chart) {
    const { data, layout } = figureOf(chart);
    await Plotly.newPlot(chart, data, layout, config);
    const address = (event) => event.points[0].customdata;
    chart.on("plotly_click", (event) => address(event) && location.assign(address(event)));
    chart.on("plotly_hover", (event) => chart.classList.toggle("on-dot", Boolean(address(event))));
    chart.on("plotly_unhover", () => chart.classList.remove("on-dot"));
  }

  async function drawAll(selector) {
    for (const chart of document.querySelectorAll(selector)) {
      // One that is folded away has no width yet.
      if (!chart.matches(selector) || chart.closest("details:not([open])")) continue;
      await draw(chart);
      // One chart at a time, so that a slow phone keeps scrolling.
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  const drawNew = () => drawAll("[data-figure]:not(.js-plotly-plot)");
  drawNew();
  document.addEventListener("htmx:afterSettle", drawNew);
  document.addEventListener("toggle", drawNew, true);
  document.addEventListener("htmx:beforeCleanupElement", ({ target }) => {
    if (target.matches?.(".js-plotly-plot")) Plotly.purge(target);
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () =>
    drawAll("[data-figure]"),
  );
})();
