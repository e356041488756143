"use client";
import { useEffect, useState } from "react";
export default function Late({ href }) {
  const [shown, show] = useState(false);
  useEffect(() => show(true), []);
  return shown ? <a href={href}>related reading</a> : null;
}
