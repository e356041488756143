// The table of the places in files where a problem is to be fixed.

/** @import { Column, Place } from "./types.js" */
import { capitalise } from "../text.js";
import { shortUrl } from "./data.js";
import { textMatcher } from "./filtering.js";
import { numberColumn, table } from "./table.js";
import { div, span } from "./widgets.js";

/** @param {Place} place As editors and terminals take it. */
export function placeName({ file, line, column, remark }) {
  if (!file) return capitalise(remark);
  return [file, line, column].filter(Boolean).join(":");
}

/** @param {Place} place */
function placeNote({ file, page, remark }) {
  return file && remark ? `On ${shortUrl(page)}: ${remark}` : `On ${shortUrl(page)}`;
}

/** @param {Place} place */
function linkCell({ href, replacement, certainty, text }) {
  const change = div("text", href, href && replacement && " → ", href && span("suggestion", replacement));
  if (href && certainty) change.append(span("muted", ` (${certainty})`));
  change.title = change.textContent;
  return [change, div("text muted", text)];
}

/** @param {Place[]} rows */
export function placeTable(rows) {
  /** @type {Column<Place>[]} */
  const columns = [
    {
      name: "File",
      kind: "wide",
      lines: 2,
      key: placeName,
      cell: (place) => [div("text", placeName(place)), div("text muted", placeNote(place))],
    },
    { name: "As written", kind: "wide", lines: 2, key: (place) => place.href, cell: linkCell },
    numberColumn("Pages", (place) => place.pages),
  ];
  return table({
    rows,
    noun: "place",
    matcher: textMatcher((place) => [placeName(place), placeNote(place), place.href, place.replacement, place.text]),
    columns,
  });
}
