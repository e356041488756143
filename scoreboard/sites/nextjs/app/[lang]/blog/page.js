import Link from "next/link";
import { meta, posts, range } from "../../../lib";
export const generateMetadata = async ({ params }) => meta((await params).lang, "/blog", "Blog");
export default async function Page({ params, searchParams }) {
  const { lang } = await params,
    page = Number((await searchParams).page ?? 1);
  return (
    <>
      <h1>Blog</h1>
      <ul>
        {posts(lang)
          .slice(page * 5 - 5, page * 5)
          .map((p) => (
            <li key={p}>
              <Link href={`/${lang}/blog/${p}`}>{p}</Link>
            </li>
          ))}
      </ul>
      <nav>
        {range(8).map((n) => (
          <Link key={n} href={`/${lang}/blog?page=${n}`}>
            {n}
          </Link>
        ))}
      </nav>
    </>
  );
}
