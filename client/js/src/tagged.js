// Messages and steps are objects with one key, their kind.

/**
 * @template Union
 * @typedef {Union extends unknown ? keyof Union : never} Kind
 */

/**
 * @template Union
 * @template {PropertyKey} K
 * @typedef {Union extends Record<K, infer Fields> ? Fields : never} Body
 */

/**
 * @template Union, Result
 * @typedef {{[K in Kind<Union>]?: (body: Body<Union, K>) => Result}} Cases
 */

/**
 * Calls the case for a value's kind. Kinds without a case, such as those of a later version, are ignored.
 * @template {object} Union
 * @template Result
 * @param {Union} value
 * @param {Cases<Union, Result>} cases
 * @returns {Result | undefined}
 */
export function match(value, cases) {
  const [[kind, body]] = Object.entries(value);
  return /** @type {Record<string, (body: unknown) => Result>} */ (cases)[kind]?.(body);
}
