// The first half of a double click may open or close a dialog, or hide its button. The second must
// not then draw on the cells, or press whatever has come to lie there.

/** A pointer's event has no count of clicks, so it is a second within these ms and CSS pixels. */
const DOUBLE_MS = 500;
const DOUBLE_REACH = 24;

function isInDialog({ target }: Event): boolean {
  return target instanceof Element && target.closest("dialog") !== null;
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function ignoreDoubles(canvas: HTMLCanvasElement): void {
  let first: MouseEvent | undefined;
  const onMouseDown = (press: MouseEvent): void => {
    if (press.detail === 1) first = press;
  };
  const onPointerDown = (press: PointerEvent): void => {
    if (!first || first.target === canvas || press.target !== canvas) return;
    const isSoon = press.timeStamp - first.timeStamp < DOUBLE_MS;
    if (isSoon && Math.hypot(press.x - first.x, press.y - first.y) < DOUBLE_REACH) ignore(press);
  };
  const onClick = (click: MouseEvent): void => {
    if (first && click.detail > 1 && [first, click].some(isInDialog)) ignore(click);
  };
  addEventListener("mousedown", onMouseDown, { capture: true });
  addEventListener("pointerdown", onPointerDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
