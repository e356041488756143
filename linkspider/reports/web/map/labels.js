// The words beside a dot, and the room that they take.

const MAX_LABEL = 52;
const UNPRINTABLE = /[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]/g;

const figure = new Intl.NumberFormat("en").format;
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const legible = (text) => text.replace(UNPRINTABLE, "\ufffd").toWellFormed();

// A path has a `lead`, its folders, which is set in a lighter colour and is the first to be shortened.
function labelOf(branch, graph, { layout, labels }) {
  if (labels === "titles" && branch.node?.title) return { lead: "", name: shortened(branch.node.title, MAX_LABEL) };
  const path = graph.path(branch.url);
  const cut = folderAbove(path).length;
  const name = shortened(path.slice(cut), MAX_LABEL - 4);
  if (layout === "folders" && branch.level > 0) return { lead: "", name };
  return { lead: shortenedFolders(path.slice(0, cut), MAX_LABEL - name.length), name };
}

// Whole folders are left out after the first, since it and the last say most.
function shortenedFolders(folders, most) {
  if (folders.length <= most) return legible(folders);
  const first = folders.slice(0, folders.indexOf("/", originOf(folders).length || 1) + 1);
  const head = first.length + 2 <= most ? first : "";
  return legible(`${head}…${folders.slice(folders.indexOf("/", folders.length - (most - head.length - 1)))}`);
}

function shortened(text, most) {
  const half = Math.floor(most / 2);
  return legible(text.length > most ? `${text.slice(0, half - 1)}…${text.slice(-half)}` : text);
}

const ruler = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), {
  font: "13px system-ui, sans-serif",
  fontKerning: "none",
  textRendering: "geometricPrecision",
});
const letterWidths = new Float32Array(0x250);

// Latin letters are measured once each: measuring thousands of whole labels would be felt.
function widthOf(text) {
  let width = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= letterWidths.length) return ruler.measureText(text).width;
    width += letterWidths[code] ||= ruler.measureText(text[i]).width;
  }
  return width;
}

const pillWidth = (text) => Math.max(16, Math.round(widthOf(text) * 0.85) + 10);
