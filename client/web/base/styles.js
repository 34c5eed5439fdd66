// Each feature brings its own style sheet.

/** @type {Promise<unknown>[]} */
const sheets = [];

/** @type {(name: string, module: string) => void} */
export function addStyles(name, module) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL(name, module).href });
  const loading = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
  loading.catch(() => {});
  sheets.push(loading);
  document.head.append(link);
}

/** An import, with the styles that it brought. @type {<Module>(importing: Promise<Module>) => Promise<Module>} */
export async function withStyles(importing) {
  const module = await importing;
  await Promise.all(sheets);
  return module;
}
