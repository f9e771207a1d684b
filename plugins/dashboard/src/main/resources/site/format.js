// Figures and times as people read them.

const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });

/** @param {string} figure */
const withMinus = (figure) => figure.replace("-", "−");

/** @param {number} value */
export const number = (value) => withMinus(value.toLocaleString("en"));

/** @param {number} value */
export const short = (value) => withMinus(SHORT.format(value));

/** @param {number} share */
export const percent = (share) => withMinus(`${(100 * share).toFixed(1)}%`);

/** @param {number} value */
export const bytes = (value) =>
  value < 1e3 ? `${value} B` : value < 1e6 ? `${(value / 1e3).toFixed(1)} KB` : `${(value / 1e6).toFixed(1)} MB`;

/** @param {string} time */
export const moment = (time) => MOMENT.format(new Date(time));

/** @param {string | number} time */
export const day = (time) => DAY.format(new Date(time));

/**
 * @param {number} value
 * @param {string} one
 * @param {string} [many]
 */
export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
