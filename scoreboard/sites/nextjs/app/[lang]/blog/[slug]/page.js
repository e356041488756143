import Image from "next/image";
import Link from "next/link";
import { notFound } from "next/navigation";
import { meta, posts, prose } from "../../../../lib";
import Late from "./late";
export async function generateMetadata({ params }) {
  const p = await params;
  return meta(p.lang, `/blog/${p.slug}`, p.slug);
}
export default async function Page({ params }) {
  const { lang, slug } = await params,
    n = Number(slug.slice(5));
  if (!posts(lang).includes(slug)) notFound();
  const href = {
    3: `/${lang}/gone`,
    9: `/${lang}/about#no-such-part`,
    12: "/old",
    15: `/${lang}/blog/draft`,
    18: "http://staging.fern.test/",
    21: `/${lang}/shop/deleted`,
    27: `/${lang}/shop/crash`,
    30: `/${lang}/shop/renamed`,
    33: `/${lang}/blog/undefined`,
  }[n];
  return (
    <article>
      <h1>{slug}</h1>
      <Image src={n === 6 ? "/gone.png" : `/fern${n}.png`} alt="A fern" width={800} height={500} sizes="100vw" />
      <p>{prose(lang, slug)}</p>
      {href && <Link href={href}>see this</Link>}
      {n === 24 && <Late href={`/${lang}/client-gone`} />}
    </article>
  );
}
