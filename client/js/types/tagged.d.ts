// `npm run generate` writes this from the JSDoc in src.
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
export function match<Union extends object, Result>(value: Union, cases: Cases<Union, Result>): Result | undefined;
export type Kind<Union> = Union extends unknown ? keyof Union : never;
export type Body<Union, K extends PropertyKey> = Union extends Record<K, infer Fields> ? Fields : never;
export type Cases<Union, Result> = { [K in Kind<Union>]?: (body: Body<Union, K>) => Result; };
