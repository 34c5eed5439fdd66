// Gives the page a global `Wire` namespace, so that its JSDoc needs no imports. It is not in the package.

export * from "./src/wire.js";
export as namespace Wire;
