// Words and numbers in the player's language.

import { recall, remember } from "../app/storage.js";
import { Refused } from "../net/api.js";
import { en } from "./en.js";
import { enTerms } from "./en-terms.js";
import { ko } from "./ko.js";
import { koTerms } from "./ko-terms.js";

/** @typedef {Record<string, string | number>} Values */

const LANGUAGES = {
  en: { name: "English", phrases: en, terms: enTerms },
  ko: { name: "한국어", phrases: ko, terms: koTerms },
};

const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase())];
/** @type {keyof typeof LANGUAGES} */
let language = wishes.find((tag) => tag === "en" || tag === "ko") ?? "en";
document.documentElement.lang = language;

const other = () => (language === "en" ? "ko" : "en");

export const otherLanguage = () => LANGUAGES[other()].name;

export function switchLanguage() {
  language = other();
  document.documentElement.lang = language;
  remember("language", language);
}

/** `{name}` takes a value, and `one|many` chooses by `count`. @type {(template: string, values?: Values) => string} */
function fillIn(template, values = {}) {
  const [one, many = one] = template.split("|");
  return (String(values.count) === "1" ? one : many).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @type {(key: keyof typeof en, values?: Values) => string} */
export const t = (key, values) => fillIn(LANGUAGES[language].phrases[key], values);

/**
 * The words for one of the server's codes. A code from a later version is shown as it is.
 * @type {(group: keyof typeof enTerms, code: string, values?: Values) => string}
 */
export const word = (group, code, values) =>
  fillIn(/** @type {Record<string, string>} */ (LANGUAGES[language].terms[group])[code] ?? code, values);

/** @type {(code: string) => string} */
export const refusalText = (code) => word("refusal", code in enTerms.refusal ? code : "unknown");

/** Anything but a refusal is a bug, and is thrown on. @param {unknown} error */
export function errorText(error) {
  if (error instanceof Refused) return refusalText(error.code);
  throw error;
}

/** @type {(text: Wire.StageText) => {name: string, tip: string | null}} */
export function stageWords({ name, tip, translations }) {
  const translation = translations.find((candidate) => candidate.language === language);
  return { name: translation?.name ?? name, tip: translation?.tip ?? tip };
}

const numbers = new Intl.NumberFormat("en");

/** Both languages group digits alike. @type {(number: number) => string} */
export const formatNumber = (number) => numbers.format(number);

/** @type {(time: number) => string} */
export const formatDate = (time) => new Date(time).toLocaleDateString(language, { dateStyle: "medium" });

/** @param {number} milliseconds */
export function formatClock(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
