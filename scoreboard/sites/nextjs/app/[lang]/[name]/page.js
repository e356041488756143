import { notFound } from "next/navigation";
import { meta, plain, prose } from "../../../lib";
export async function generateMetadata({ params }) {
  const p = await params;
  return meta(p.lang, `/${p.name}`, p.name);
}
export default async function Page({ params }) {
  const { lang, name } = await params;
  if (!plain.includes(name)) notFound();
  return (
    <>
      <h1>{name}</h1>
      <p id="story">{prose(lang, name)}</p>
    </>
  );
}
