// What the pages do with their elements.

const COPIED_MILLISECONDS = 1500;
const MOST_FIELD_LINES = 8;

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof (kind ?? HTMLElement)) return /** @type {Kind} */ (found);
  throw new Error(`the page has no ${id}`);
}

/**
 * Leaves the same words alone, which a screen reader would say again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * A button that is `disabled` would drop the keyboard's focus.
 * @param {HTMLElement} button
 * @param {unknown} usable
 */
export function enable(button, usable) {
  button.setAttribute("aria-disabled", String(!usable));
}

/**
 * @param {HTMLElement} button
 * @param {() => void} act
 */
export function onPress(button, act) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || act());
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {string} text
 */
export function fill(field, text) {
  if (field.value !== text) field.value = text;
  field.rows = Math.min(MOST_FIELD_LINES, text.split("\n").length);
}

/**
 * The field grows with its lines. Enter sends its form, and Shift+Enter starts a line. A board that
 * is pasted replaces the text, unless the visitor is in the middle of writing that.
 * @param {HTMLTextAreaElement} field
 */
export function takeBoards(field) {
  let unfinished = "";
  field.addEventListener("input", () => fill(field, (unfinished = field.value)));
  field.form?.addEventListener("submit", () => (unfinished = ""));
  field.addEventListener("blur", () => document.hasFocus() && (unfinished = ""));
  field.addEventListener("beforeinput", ({ data }) => {
    const mayBeBoard = /(\d\D*){3}/.test(data ?? "");
    const isAimed = field.selectionStart !== field.selectionEnd;
    if (mayBeBoard && !isAimed && field.value !== unfinished) field.select();
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    field.form?.requestSubmit();
  });
}

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

export function clearProblems() {
  for (const problem of document.querySelectorAll(".problem")) write(problem.id, "");
  document.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
}

/**
 * Writes the reason under the field, in the first element that describes it, and shows both.
 * @param {string} reason
 * @param {HTMLElement} field
 */
export function showProblem(reason, field) {
  clearProblems();
  const [id] = field.getAttribute("aria-describedby")?.split(" ") ?? [];
  write(id, capitalised(reason));
  field.setAttribute("aria-invalid", "true");
  field.closest("details")?.setAttribute("open", "");
  for (const part of [field, element(id)]) {
    part.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}

/**
 * A choice that outlasts the visit, where the browser allows that.
 * @param {string} name
 * @param {string} [value] to choose from now on
 */
export function preference(name, value) {
  try {
    if (value) localStorage.setItem(`tilebase-${name}`, value);
    return localStorage.getItem(`tilebase-${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {HTMLElement} button
 * @param {() => string} text
 * @param {() => string} byHand where the browser refuses; it gives the button's words
 */
export function copyOnPress(button, text, byHand) {
  const label = button.textContent;
  onPress(button, async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = byHand();
    }
    setTimeout(() => (button.textContent = label), COPIED_MILLISECONDS);
  });
}
