import type { Remote } from "comlink";
import { Framing } from "./framing.ts";
import { notify } from "./notice.ts";
import type { Screen } from "./screen.ts";
import { Speedometer } from "./speedometer.ts";
import { keepView, lastView } from "./views.ts";
import { messageOf } from "./words.ts";
import type { Frame, Place, Session, Status } from "./worker/session.ts";

/** Each pattern starts at this speed, whatever the last one had reached. */
const FIRST_EXPONENT = 5;
/** A second at this speed would use up every generation that 64 bits can count. */
export const MOST_EXPONENT = 64;

export type Tool = "move" | "draw" | "erase";

/**
 * What the controls act on. It asks the worker for one frame at a time, so no request waits behind
 * more than one. It dispatches `change` when there is something new to show, and `place` when
 * the pattern's place in the storage may have changed.
 */
export class Player extends EventTarget {
  isPlaying = false;
  /** The chosen speed is 2^`exponent` generations a second. */
  exponent = FIRST_EXPONENT;
  readonly framing: Framing;
  tool: Tool = "move";
  /** Whether a live cell was in view, when the worker last caught up with the camera. */
  showsLife = true;
  #speedometer = new Speedometer();
  #needsFrame = false;
  #needsPaint = false;
  #isFetching = false;
  /** Counts the times that the pattern was replaced, to tell a frame of an earlier one. */
  #pattern = 0;
  /** How many changes are on their way to the storage. */
  #unstored = 0;
  #hasAskedToPersist = false;

  constructor(
    readonly session: Remote<Session>,
    readonly screen: Screen,
    public status: Status,
    public place: Place,
  ) {
    super();
    this.framing = new Framing(screen.camera, session, this);
  }

  /** Whether what is shown is about to change. */
  get isBusy(): boolean {
    return this.#isFetching || this.framing.isMoving || this.isStoring;
  }

  get isStoring(): boolean {
    return this.#unstored > 0;
  }

  /** Generations a second, once that is known. */
  get measuredSpeed(): number | undefined {
    return this.isPlaying ? this.#speedometer.reading : undefined;
  }

  play(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.#speedometer = new Speedometer();
    this.refresh();
  }

  changeSpeed(doublings: number): void {
    this.exponent = Math.min(Math.max(this.exponent + doublings, 0), MOST_EXPONENT);
    this.refresh();
  }

  choose(tool: Tool): void {
    this.tool = tool;
    this.refresh();
  }

  step(): Promise<void> {
    return this.#pauseFor(this.session.step());
  }

  async rewind(): Promise<void> {
    const status = await this.#pauseFor(this.session.rewind());
    const { isEdited, generation } = status;
    if (isEdited && generation > 0n) notify("This drawing starts here. Open lists earlier ones.");
    const { following } = this.framing;
    if (!following) return;
    this.#turn(status);
    await this.framing.fit(following);
  }

  async travel(direction: "undo" | "redo"): Promise<void> {
    this.leave();
    if (await this.#change(this.session.travel(direction))) await this.arrive(false);
  }

  /** Pauses, and has the session change cells. */
  draw(change: (session: Remote<Session>) => Promise<void>): Promise<void> {
    this.framing.following = null;
    this.play(false);
    return this.#edit(change(this.session));
  }

  setRule(rule: string): Promise<void> {
    return this.#edit(this.session.setRule(rule));
  }

  rename(id: string, title: string | undefined): Promise<void> {
    return this.#edit(this.session.rename(id, title));
  }

  keepView(): void {
    keepView(this.place.id, {
      position: this.screen.camera.position,
      following: this.framing.following,
      generation: String(this.status.generation),
      isPlaying: this.isPlaying,
    });
  }

  /** Makes ready for another pattern. It pauses, so that no frame steps that before it is shown. */
  leave(): void {
    this.keepView();
    this.play(false);
  }

  /** Shows the session's new pattern as it was last seen, or else fitted. It runs only if `plays`. */
  async arrive(plays: boolean): Promise<void> {
    // A tool that was chosen for another pattern would edit this one unasked.
    this.tool = "move";
    const [status] = await Promise.all([this.session.status(), this.#locate()]);
    this.#turn(status);
    void this.#awaitStorage();
    const [view, { population, isEdited }] = [lastView(this.place.id), status];
    this.exponent = FIRST_EXPONENT;
    await this.framing.restore(view);
    this.play(plays && population > 0n && (view?.isPlaying ?? !isEdited));
  }

  /** Shows what is known now, and asks the worker for a new frame. */
  refresh(): void {
    if (!this.#needsPaint) {
      requestAnimationFrame(() => this.#needsPaint && this.#paint());
    }
    this.#needsPaint = this.#needsFrame = true;
    if (!this.#isFetching) void this.#fetchFrames();
    this.dispatchEvent(new Event("change"));
  }

  async #pauseFor<T>(call: Promise<T>): Promise<T> {
    this.play(false);
    return call.finally(() => this.refresh());
  }

  #edit<T>(call: Promise<T>): Promise<T> {
    // A browser may otherwise evict the storage. Some ask the user, so this waits for work to keep.
    if (!this.#hasAskedToPersist) navigator.storage?.persist().catch(() => {});
    this.#hasAskedToPersist = true;
    return this.#change(call);
  }

  #change<T>(call: Promise<T>): Promise<T> {
    void this.#awaitStorage();
    return call.finally(() => this.refresh());
  }

  /** The worker answers in order, so this waits for the change that was last sent too. */
  async #awaitStorage(): Promise<void> {
    this.#unstored++;
    await this.session.stored().catch((error) => {
      notify(`This pattern will not survive a reload: ${messageOf(error)}`, "error");
    });
    await this.#locate();
    this.#unstored--;
    this.dispatchEvent(new Event("change"));
  }

  async #locate(): Promise<void> {
    this.place = await this.session.place();
    this.dispatchEvent(new Event("place"));
  }

  /** Drops the picture and the frames of a world that the session has replaced. */
  #turn(status: Status): void {
    this.status = status;
    this.#pattern++;
    this.showsLife = true;
    this.screen.take({ status, picture: null });
    this.#speedometer = new Speedometer();
  }

  #paint(): void {
    this.#needsPaint = false;
    this.screen.paint();
  }

  async #fetchFrames(): Promise<void> {
    this.#isFetching = true;
    try {
      let next = this.#request();
      while (next) {
        const [{ frame, pattern }] = await Promise.all([next, new Promise(requestAnimationFrame)]);
        const isCurrent = pattern === this.#pattern;
        if (isCurrent) this.#take(frame);
        // The worker begins on the next frame while this one is painted.
        next = this.#request();
        if (isCurrent) this.#paint();
      }
    } catch (error) {
      this.#stop(messageOf(error));
    }
    this.#isFetching = false;
    this.dispatchEvent(new Event("change"));
  }

  #request(): Promise<{ frame: Frame; pattern: number }> | undefined {
    if (!this.#needsFrame && !this.isPlaying) return;
    this.#needsFrame = false;
    const [pattern, exponent] = [this.#pattern, this.isPlaying ? this.exponent : null];
    const frame = this.session.frame(this.screen.view, exponent, this.framing.following);
    return frame.then((frame) => ({ frame, pattern }));
  }

  #take(frame: Frame): void {
    const { status, problem } = frame;
    this.status = status;
    this.screen.take(frame);
    this.#speedometer.note(status.generation);
    if (this.framing.follow(frame)) this.#needsFrame = true;
    if (!this.#needsFrame) this.showsLife = this.screen.showsLife();
    if (problem) this.#stop(problem);
    this.dispatchEvent(new Event("change"));
  }

  #stop(problem: string): void {
    this.isPlaying = false;
    notify(problem, "error");
  }
}
