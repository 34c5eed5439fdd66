// Each feature brings its own style sheet.

/** Whether each loaded, by its address. @type {Map<string, Promise<boolean>>} */
const sheets = new Map();

/** @param {string} href */
function load(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  const loading = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
  const loaded = loading.then(
    () => true,
    () => false,
  );
  sheets.set(href, loaded);
  document.head.append(link);
  return loaded;
}

/** @type {(name: string, module: string) => void} */
export const addStyles = (name, module) => void load(new URL(name, module).href);

/** An import, with the styles that it brought. @type {<Module>(importing: Promise<Module>) => Promise<Module>} */
export async function withStyles(importing) {
  const module = await importing;
  // Modules share sheets, and add each only once, so one that failed earlier is tried again here.
  const loaded = await Promise.all([...sheets].map(async ([href, sheet]) => (await sheet) || load(href)));
  if (loaded.includes(false)) throw new Error("A style sheet could not be loaded.");
  return module;
}
