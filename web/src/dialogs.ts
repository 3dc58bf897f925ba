// Opening and closing dialogs, and the two small ones: the rule, and about.

import { button, element, input, openDialog, show } from "./dom.ts";
import { attempt, clearNotices } from "./notice.ts";
import type { Player } from "./player.ts";
import { rounded } from "./words.ts";

export function connectDialogs(player: Player): void {
  for (const dialog of document.querySelectorAll<HTMLDialogElement>("dialog:has(.close)")) {
    button(`show-${dialog.id}`).addEventListener("click", () => {
      clearNotices();
      dialog.showModal();
    });
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("mousedown", ({ target, detail }) => {
      // Its contents cover it, so this is the backdrop. A double click may just have opened it.
      if (target === dialog && detail < 2) dialog.close();
    });
  }
  connectRule(player);
  connectAbout(player);
}

function connectRule(player: Player): void {
  const field = input("rule-text");
  const setRule = (rule: string): Promise<void> =>
    attempt(async () => {
      await player.setRule(rule);
      openDialog()?.close();
    });
  button("show-rule").addEventListener("click", () => {
    field.value = player.status.rule;
    field.select();
  });
  element("rule-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    void setRule(field.value);
  });
  for (const choice of element("rules", HTMLElement).querySelectorAll("button")) {
    choice.addEventListener("click", () => setRule(choice.value));
  }
}

function connectAbout(player: Player): void {
  button("show-about").addEventListener("click", () =>
    attempt(async () => {
      const comments = await player.session.comments();
      const lines = comments.filter(({ kind }) => kind !== "name").map(({ text }) => text);
      show("about-name", player.status.name);
      show("comments", lines.join("\n") || "This pattern has no comments.");
    }),
  );
  button("benchmark").addEventListener("click", () =>
    attempt(async () => {
      show("benchmark-result", "Measuring…");
      const gcups = await player.session.benchmark().finally(() => show("benchmark-result", ""));
      show("benchmark-result", `${rounded(gcups)} billion cell updates a second`);
    }),
  );
}
