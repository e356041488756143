import { plain, posts, range } from "../lib";
export default () =>
  ["en", "de"].flatMap((l) =>
    [
      "",
      "/blog",
      "/shop",
      ...plain.map((p) => `/${p}`),
      ...posts(l).map((p) => `/blog/${p}`),
      ...range(12).map((n) => `/shop/fern-${n}`),
    ].map((p) => ({ url: `http://localhost:8094/${l}${p}` })),
  );
