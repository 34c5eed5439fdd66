// The player's own account: name, password, logging in and out, export and deletion.

import { catalog } from "../app/catalog.js";
import { paths, refresh } from "../app/router.js";
import { session } from "../app/session.js";
import { api } from "../net/api.js";
import { errorText, t } from "../text/text.js";
import { button, field, form } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { page, panel } from "../ui/page.js";
import { toast } from "../ui/toast.js";

/** @type {(label: string, name: string, kind: "current" | "new") => HTMLElement} */
const passwordField = (label, name, kind) => field(label, { name, type: "password", autocomplete: `${kind}-password` });

/** Tells a password manager whose password this is. */
const usernameForManagers = () => h("input", { hidden: true, autocomplete: "username", value: session.account.name });

/** @type {(account: Wire.Account, news: string) => void} */
function changed(account, news) {
  session.account = account;
  toast(news);
  refresh();
}

function namePanel() {
  const name = field(t("nickname"), { name: "name", value: session.account.name, autocomplete: "username" });
  const rename = form(
    [name],
    t("save"),
    async ({ name }) => changed(await api.rename({ name }), t("nameSaved")),
    "primary",
  );
  rename.classList.add("inline");
  return panel("", rename);
}

function passwordPanel() {
  const { registered } = session.account;
  const title = t(registered ? "changePassword" : "setPassword");
  const fields = [
    usernameForManagers(),
    registered && passwordField(t("currentPassword"), "current", "current"),
    passwordField(t("newPassword"), "password", "new"),
  ];
  /** @param {Record<string, string>} values */
  const save = async ({ password, current }) =>
    changed(await api.setPassword({ password, current: current ?? null }), t("passwordSaved"));
  return panel(
    title,
    h("p.note", null, t(registered ? "changePasswordNote" : "setPasswordNote")),
    form(fields, title, save, "primary"),
  );
}

/** @param {AbortSignal} signal */
function loginPanel(signal) {
  async function hasSomethingToLose() {
    return (
      catalog.starsIn(catalog.stages) > 0 || (await api.history(session.account.id, { limit: "1" })).games.length > 0
    );
  }
  /** @param {Record<string, string>} values */
  async function logIn({ name, password }) {
    if ((await hasSomethingToLose()) && !(await confirmed(t("logInAnyway"), t("loginWarning"), signal))) return;
    const { token, account } = await api.login({ name, password });
    session.switchAccount(token);
    toast(t("welcomeBack", { name: account.name }));
  }
  const fields = [
    field(t("accountName"), { name: "name", autocomplete: "username" }),
    passwordField(t("password"), "password", "current"),
  ];
  return panel(t("haveAccount"), form(fields, t("logIn"), logIn));
}

async function exportData() {
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(await api.export(), null, 2)], { type: "application/json" }),
  );
  h("a", { href, download: "popfall-account.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {AbortSignal} signal */
function openDeletion(signal) {
  const fields = [session.account.registered && passwordField(t("password"), "password", "current")];
  const confirmation = form(
    fields,
    t("deleteForGood"),
    ({ password }) => api.deleteAccount({ password: password ?? null }),
    "danger",
  );
  openDialog({ title: t("deleteAccount"), signal }, h("p", null, t("deleteWarning")), confirmation);
}

/**
 * Logging out and deleting end with the server closing the socket, after which the session starts a new guest.
 * @type {import("../app/router.js").Screen}
 */
export function accountScreen(_, signal) {
  const { id, registered } = session.account;
  session.on("welcome", ({ account }) => account.id !== id && refresh(), signal);
  /** @type {(request: () => Promise<unknown>) => () => void} */
  const reporting = (request) => () => void request().catch((error) => toast(errorText(error)));
  return page(
    t("account"),
    paths.home,
    namePanel(),
    h("div.columns", null, passwordPanel(), !registered && loginPanel(signal)),
    panel(
      "",
      h(
        "div.row",
        null,
        registered && button(t("logOut"), reporting(api.logout), "small"),
        button(t("exportData"), reporting(exportData), "small", "download"),
        button(t("deleteAccount"), () => openDeletion(signal), "small danger"),
      ),
    ),
  );
}
