// The moment and the selected bot, kept in the page's address as #t=SECONDS&bot=NUMBER.

const WINDOW_MILLISECONDS = 1000;
const MOST_WRITES_IN_A_WINDOW = 3; // Browsers refuse a page that rewrites its address much more often.

export function fragmentFor({ ticksPerSecond }, tick, bot) {
  const seconds = Number((tick / ticksPerSecond).toFixed(2));
  return `#t=${seconds}${bot === null ? "" : `&bot=${bot + 1}`}`;
}

/** What the address names, or null if it names neither. */
export function readAddress({ ticksPerSecond, bots }) {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("t") && !fields.has("bot")) return null;
  const bot = Number(fields.get("bot")) - 1;
  return { tick: Math.round(Number(fields.get("t")) * ticksPerSecond) || 0, bot: bot in bots ? bot : null };
}

export class Address {
  /** Until the player leaves this tick and bot, the address stays as it was opened. */
  constructor(setting, tick, bot) {
    const fragment = fragmentFor(setting, tick, bot);
    Object.assign(this, { setting, wanted: fragment, written: fragment, writes: 0, timer: null });
  }

  /** With `canWait`, it is written only at the end of a window. */
  keep(tick, bot, canWait) {
    this.wanted = fragmentFor(this.setting, tick, bot);
    if (this.wanted === this.written) return;
    this.timer ??= setTimeout(() => this.endWindow(), WINDOW_MILLISECONDS);
    if (!canWait && this.writes < MOST_WRITES_IN_A_WINDOW - 1) this.write();
  }

  endWindow() {
    if (this.wanted !== this.written) this.write();
    Object.assign(this, { writes: 0, timer: null });
  }

  write() {
    history.replaceState(null, "", this.wanted);
    this.written = this.wanted;
    this.writes++;
  }
}
