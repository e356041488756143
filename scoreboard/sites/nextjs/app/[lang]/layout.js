import Link from "next/link";
export default async function Layout({ children, params }) {
  const { lang } = await params;
  return (
    <html lang={lang}>
      <body>
        <header>
          <nav>
            <Link href={`/${lang}`}>Fern</Link>
            {["blog", "shop", "about", "contact"].map((p) => (
              <Link key={p} href={`/${lang}/${p}`}>
                {" "}
                {p}
              </Link>
            ))}
            <Link href="/en"> English</Link>
            <Link href="/de"> Deutsch</Link>
          </nav>
        </header>
        <main>{children}</main>
        <footer>
          <Link href={`/${lang}/imprint`}>Imprint</Link>
        </footer>
      </body>
    </html>
  );
}
