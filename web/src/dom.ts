/** The element with this id, which must be of this type. */
export function element<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${type.name} #${id}`);
}

export function button(id: string): HTMLButtonElement {
  return element(id, HTMLButtonElement);
}

export function input(id: string): HTMLInputElement {
  return element(id, HTMLInputElement);
}

/** Shows `text`, as text and never as markup. */
export function show(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

export function openDialog(): HTMLDialogElement | null {
  return document.querySelector("dialog[open]");
}

/** A button with a title, and a line about it. */
export function choice(title: string, detail: string): HTMLButtonElement {
  const made = document.createElement("button");
  const part = (tag: string, textContent: string): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent });
  made.append(part("strong", title), part("small", detail));
  return made;
}
