import { notFound } from "next/navigation";
import { meta, prose } from "../../lib";
export const generateMetadata = async ({ params }) => meta((await params).lang, "", "Home");
export default async function Page({ params }) {
  const { lang } = await params;
  if (!["en", "de"].includes(lang)) notFound();
  return (
    <>
      <h1>Fern Nursery</h1>
      <p>{prose(lang, "home")}</p>
    </>
  );
}
