import Link from "next/link";
import { meta, range } from "../../../lib";
export const generateMetadata = async ({ params }) => meta((await params).lang, "/shop", "Shop");
export default async function Page({ params }) {
  const { lang } = await params;
  await new Promise((done) => setTimeout(done, 30));
  return (
    <>
      <h1>Shop</h1>
      {range(12).map((n) => (
        <Link key={n} href={`/${lang}/shop/fern-${n}`}>
          Fern {n}{" "}
        </Link>
      ))}
    </>
  );
}
