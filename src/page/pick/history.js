// The marks as they are, as they were before the drag in hand, and as they were before that.

/** @template Marks */
export class History {
  /** @type {Marks[]} the last one is in force */
  #kept;
  /** @type {Marks | null} */
  #draft = null;
  #onChange;

  /**
   * @param {Marks} marks
   * @param {() => void} onChange
   * @param {Marks[]} [earlier] what Undo goes back through
   */
  constructor(marks, onChange, earlier = []) {
    this.#kept = [...earlier, marks];
    this.#onChange = onChange;
  }

  get settled() {
    return this.#kept[this.#kept.length - 1];
  }

  get shown() {
    return this.#draft ?? this.settled;
  }

  get earlier() {
    return this.#kept.slice(0, -1);
  }

  get canUndo() {
    return this.#kept.length > 1;
  }

  /** @param {Partial<Marks>} change to the settled marks */
  draft(change) {
    this.#draft = { ...this.settled, ...change };
    this.#onChange();
  }

  /** @param {boolean} kept */
  settle(kept) {
    if (!this.#draft) return;
    if (kept) this.#kept.push(this.#draft);
    this.#draft = null;
    this.#onChange();
  }

  /** @param {Partial<Marks>} change */
  change(change) {
    this.draft(change);
    this.settle(true);
  }

  undo() {
    if (this.canUndo) this.#kept.pop();
    this.#onChange();
  }
}
