// `npm run generate` writes this from the JSDoc in src.
/**
 * Named events with one typed value each.
 * @template {Record<string, unknown>} Events
 */
export class Emitter<Events extends Record<string, unknown>> {
    /**
     * @template {keyof Events} Name
     * @param {Name} name
     * @param {(value: Events[Name]) => void} listener
     * @param {AbortSignal} [signal] ends the subscription
     */
    on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void, signal?: AbortSignal): void;
    /**
     * @template {keyof Events} Name
     * @param {Name} name
     * @param {Events[Name]} value
     */
    emit<Name extends keyof Events>(name: Name, value: Events[Name]): void;
    #private;
}
