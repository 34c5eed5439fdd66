// `npm run generate` writes this from the JSDoc in src.
export class Refused extends Error {
    /**
     * @param {string} code a stable word, such as `room_full`
     * @param {string} [message] an English sentence
     */
    constructor(code: string, message?: string);
    code: string;
}
