import { proxy } from "comlink";
import { linkTo } from "./address.ts";
import { button, element, input, show } from "./dom.ts";
import { attempt, notify } from "./notice.ts";
import type { Player } from "./player.ts";
import { sentence } from "./words.ts";

/** A save shows its progress after this long, and again as often. */
const PROGRESS_MS = 200;

/** The pattern as a file, with its progress on show, or nothing if the user cancels it. */
async function write(player: Player, format: "rle" | "mc"): Promise<Blob | undefined> {
  const [row, choices] = [element("saving", HTMLElement), element("formats", HTMLElement)];
  const [ticket, began] = [URL.createObjectURL(new Blob()), performance.now()];
  const ending = new AbortController();
  const cancelled = new Promise<undefined>((resolve) => {
    const options = { signal: ending.signal };
    button("cancel-save").addEventListener("click", () => resolve(undefined), options);
    element("save", HTMLDialogElement).addEventListener("close", () => resolve(undefined), options);
  });
  let bytes = 0;
  const report = proxy((written: number): void => {
    bytes = written;
  });
  const timer = setInterval(() => {
    const seconds = Math.floor((performance.now() - began) / 1000);
    show("progress", `${bytes ? `${(bytes / 1e6).toFixed(1)} MB` : "Preparing"}, ${seconds} s`);
    if (!row.hidden) return;
    [row.hidden, choices.inert] = [false, true];
    button("cancel-save").focus();
  }, PROGRESS_MS);
  try {
    return await Promise.race([player.session.file(format, ticket, report), cancelled]);
  } finally {
    URL.revokeObjectURL(ticket);
    ending.abort();
    clearInterval(timer);
    [row.hidden, choices.inert] = [true, false];
    button(`save-${format}`).focus();
  }
}

export function connectSaving(player: Player): void {
  const onClick = (id: string, action: () => Promise<void>): void =>
    button(id).addEventListener("click", () => attempt(action));

  const download = (contents: Blob, extension: string): void => {
    const stem = player.status.name.replace(/(\.(rle|mc|cells|life?|json|csv|pbm|txt|gz))+$/i, "");
    const href = URL.createObjectURL(contents);
    const download = `${stem.slice(0, 100)}.${extension}`;
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    notify(`Saved ${download}.`);
  };

  for (const format of ["rle", "mc"] as const) {
    onClick("show-save", async () => {
      show(`${format}-losses`, "");
      show(`${format}-losses`, (await player.session.losses(format)).map(sentence).join(" "));
    });
    onClick(`save-${format}`, async () => {
      const file = await write(player, format);
      if (file) download(file, format);
      else notify("The save was cancelled.");
    });
  }

  onClick("save-png", async () => {
    const png = await new Promise<Blob | null>((resolve) => player.screen.canvas.toBlob(resolve));
    if (!png) throw new Error("this browser could not make the picture");
    download(png, "png");
  });

  const field = input("link");
  button("show-save").addEventListener("click", () => {
    field.hidden = true;
    button("save-mc").hidden = player.status.states > 2;
  });
  onClick("save-link", async () => {
    field.value = linkTo(await player.session.smallRle());
    field.hidden = false;
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      notify("Copied the link.");
    } catch {
      notify("Copy the link from here.");
    }
  });
}
