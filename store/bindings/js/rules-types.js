// @ts-check
// usage: node rules-types.js SCHEMA > src/generated/schema.ts
// Writes the types of the rules from their JSON Schema. What a type cannot say is left to the loader.
import { readFileSync } from "node:fs";

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [description]
 * @property {string | string[]} [type]
 * @property {unknown[]} [enum]
 * @property {unknown} [const]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | false} [additionalProperties]
 * @property {string[]} [required]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [allOf]
 */

/** @param {string} name */
const typeName = (name) => `${name.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase())}Rule`;

/** @param {Schema} schema */
function tableOf({ properties, additionalProperties, required = [] }) {
  if (!properties) return `{ readonly [id: string]: ${typeOf(additionalProperties || {})} }`;
  const members = Object.entries(properties).map(([key, member]) => {
    const doc = member.description ? `/** ${member.description.replaceAll("*/", "*\\/")} */\n` : "";
    return `${doc}readonly ${JSON.stringify(key)}${required.includes(key) ? "" : "?"}: ${typeOf(member)};\n`;
  });
  return `{\n${members.join("")}}`;
}

/**
 * @param {Schema} schema
 * @returns {string}
 */
function typeOf(schema) {
  if (schema.$ref) return typeName(schema.$ref.slice("#/definitions/".length));
  const choices = "const" in schema ? [schema.const] : schema.enum;
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join(" | ");
  if (!schema.type)
    return (schema.oneOf ?? schema.anyOf ?? schema.allOf?.slice(0, 1) ?? []).map(typeOf).join(" | ") || "unknown";
  /** @type {Record<string, () => string>} */
  const kinds = {
    integer: () => "number | bigint",
    number: () => "number | bigint",
    array: () => `readonly (${typeOf(schema.items ?? {})})[]`,
    object: () => tableOf(schema),
  };
  return [schema.type]
    .flat()
    .map((type) => kinds[type]?.() ?? type)
    .join(" | ");
}

/** @type {Schema & { definitions: Record<string, Schema> }} */
const root = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8"));
console.log(`export type Rules = ${typeOf(root)};`);
for (const [name, schema] of Object.entries(root.definitions))
  console.log(`type ${typeName(name)} = ${typeOf(schema)};`);
