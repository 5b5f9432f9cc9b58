/** The studio's text fields, whose text is used only once it is whole and good. */

/** How long typing must rest before the text is tried, in milliseconds. */
const REST = 500;

/** What a field's text is checked by, and given to. */
export interface FieldUser {
  /** Why a text cannot be used, if it cannot. */
  fault(name: string, text: string): string | undefined;
  current(name: string): string;
  use(name: string, text: string): void;
  complain(fault: string): void;
}

/** Marks a field while its text is bad, and keeps its last good text in use meanwhile. */
export function watchField(field: HTMLInputElement, user: FieldUser): void {
  let timer = 0;
  /** The text in use before this bout of typing. What was good only on the way does not count. */
  let before: string | undefined;
  const take = (): void => {
    clearTimeout(timer);
    const fault = user.fault(field.name, field.value);
    before ??= user.current(field.name);
    const text = fault ? before : field.value;
    if (text !== user.current(field.name) || (!fault && field.ariaInvalid)) user.use(field.name, text);
    field.ariaInvalid = fault ? "true" : null;
    if (fault) user.complain(fault);
  };
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(take, REST);
  });
  field.addEventListener("change", () => {
    take();
    before = undefined;
  });
}
