import { NextResponse } from "next/server";
export function middleware(request) {
  const path = request.nextUrl.pathname;
  if (!/^\/(en|de)(\/|$)/.test(path))
    return NextResponse.redirect(new URL("/en" + path.replace(/\/$/, ""), "http://localhost:8094"));
}
export const config = { matcher: ["/((?!_next|.*\\..*).*)"], runtime: "nodejs" };
