// A chart as an image file, with the words that the player writes around Plotly's drawing.
import { plotArea } from "./plotly.js";
import { KNOBS } from "./puppet.js";

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>%]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * @param {import("./chart.js").Chart} chart
 * @param {string} filename
 * @param {string} heading
 */
export function savePicture(chart, filename, heading) {
  const { graph } = chart;
  const { width, height, template, margin } = graph.layout;
  const { font } = template.layout;
  const room = 6 * font.size;
  const shown = graph.data.filter((/** @type {any} */ { meta }) => !KNOBS.includes(meta));
  const data = chart.solid
    ? shown
    : shown.map((/** @type {any} */ trace) => ({ ...trace, showlegend: Boolean(trace.key) }));
  const layout = {
    ...graph.layout,
    paper_bgcolor: template.layout.hoverlabel.bgcolor,
    margin: { ...margin, t: room },
    showlegend: true,
    images: chart.shading.pictures,
    annotations: chart.solid ? [] : annotations(chart),
    title: {
      text: escaped(heading),
      font,
      x: 0.02,
      y: 1,
      yref: "container",
      yanchor: "top",
      pad: { t: font.size },
    },
  };
  const picture = { format: "png", scale: 3, width, height: height + room, filename };
  chart.plotly.downloadImage({ data, layout }, picture);
}

/**
 * The labels, where they stand now.
 * @param {import("./chart.js").Chart} chart
 */
function annotations({ graph, labels }) {
  const [area, origin] = [plotArea(graph), graph.getBoundingClientRect()];
  return labels.labels.flatMap(({ index, node, text }) => {
    if (node.style.visibility || KNOBS.includes(graph.data[index].meta)) return [];
    const { left, top, width, height } = node.getBoundingClientRect();
    const x = (left + width / 2 - origin.left - area.left) / area.width;
    const y = 1 - (top + height / 2 - origin.top - area.top) / area.height;
    const place = { xref: "paper", yref: "paper", xanchor: "center", yanchor: "middle", showarrow: false };
    return { ...place, x, y, text: escaped(text.data) };
  });
}
