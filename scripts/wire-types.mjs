// Turns docs/schema.json, which Rust writes, into the `Wire` namespace that the browser client is checked against.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const root = new URL("../", import.meta.url);
const folder = new URL("node_modules/.cache/popfall/", root);

/** The server writes every field, null included, and so does this client. */
function tighten(node) {
  if (Array.isArray(node)) return node.map(tighten);
  if (node === null || typeof node !== "object") return node;
  // With keys beside it, a reference would be copied under a numbered name.
  if (node.$ref) return { $ref: node.$ref };
  // A schema that allows any value would be taken for an object.
  if (typeof node.description === "string" && Object.keys(node).length === 1) return { ...node, tsType: "unknown" };
  const tight = Object.fromEntries(Object.entries(node).map(([key, value]) => [key, tighten(value)]));
  if (node.type === "object") tight.required = Object.keys(node.properties ?? {});
  return tight;
}

const { $defs } = JSON.parse(await readFile(new URL("docs/schema.json", root), "utf8"));
const properties = Object.fromEntries(Object.keys($defs).map((name) => [name, { $ref: `#/$defs/${name}` }]));
const types = await compile({ type: "object", properties, $defs: tighten($defs) }, "Definitions", {
  additionalProperties: false,
  format: false,
});
await mkdir(folder, { recursive: true });
await writeFile(new URL("wire.d.ts", folder), `${types}\nexport as namespace Wire;\n`);
