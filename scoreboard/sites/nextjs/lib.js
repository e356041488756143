const words = {
  en: "frond spore root shade water moss light soil stem leaf",
  de: "Wedel Spore Wurzel Schatten Wasser Moos Licht Erde Stiel Blatt",
};
export function prose(lang, seed) {
  let x = [...seed].reduce((a, c) => (a * 31 + c.charCodeAt(0)) % 9973, 7);
  return Array.from({ length: 110 }, () => words[lang].split(" ")[(x = (x * 75 + 74) % 65537) % 10]).join(" ");
}
export const range = (n) => Array.from({ length: n }, (_, i) => i + 1);
export const posts = (lang) => range(lang === "en" ? 40 : 39).map((n) => `post-${n}`);
export const plain = ["about", "contact", "imprint", "lonely"];
export const meta = (lang, path, title) => ({
  title: `${title} (${lang}) | Fern`,
  metadataBase: new URL("http://localhost:8094"),
  alternates: { canonical: `/${lang}${path}`, languages: { en: `/en${path}`, de: `/de${path}` } },
});
