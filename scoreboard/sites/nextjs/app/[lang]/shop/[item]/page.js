import { notFound, redirect } from "next/navigation";
import { meta, prose } from "../../../../lib";
export async function generateMetadata({ params }) {
  const p = await params;
  return p.item.startsWith("fern-") ? meta(p.lang, `/shop/${p.item}`, p.item) : { title: "Shop | Fern" };
}
export default async function Page({ params }) {
  const { lang, item } = await params;
  await new Promise((done) => setTimeout(done, 30));
  if (item === "crash") throw new Error("no price");
  if (item === "renamed") redirect(`/${lang}/nowhere`);
  if (!item.startsWith("fern-")) notFound();
  return (
    <>
      <h1>{item}</h1>
      <p>{prose(lang, item)}</p>
    </>
  );
}
