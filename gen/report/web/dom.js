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
 * The field grows with its lines. Enter sends its form, and Shift+Enter starts a line.
 * @param {HTMLTextAreaElement} field
 */
export function takeBoards(field) {
  field.addEventListener("input", () => fill(field, field.value));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    field.form?.requestSubmit();
  });
}

/**
 * @param {string} reason none clears the last
 * @param {HTMLElement} [field] the one at fault
 */
export function showProblem(reason, field) {
  write("problem", reason.charAt(0).toUpperCase() + reason.slice(1));
  document.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  field?.setAttribute("aria-invalid", "true");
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
