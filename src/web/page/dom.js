// Builds elements. Strings always become text nodes, so nothing from a record is ever read as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {{ name: string, title: string }} Choice */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Parameters<typeof furnish>[1]} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Parameters<typeof furnish>[1]} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(element: Element, ...children: Child[]) => void} */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** Leaves a text that is the same alone, so that a screen reader does not say it again.
 * @type {(element: Element, text: string | null) => void} */
export function setText(element, text) {
  if (element.textContent !== (text ?? "")) element.textContent = text;
}

/** @type {(label: Child, action: () => unknown, attributes?: Parameters<typeof furnish>[1]) => HTMLButtonElement} */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/** @type {(sign: string, title: string, action: () => void) => HTMLButtonElement} */
export function signButton(sign, title, action) {
  return button(sign, action, { class: "sign", title, "aria-label": title, "data-repeats": true });
}

/** @type {(label: string, href: string, kind?: string) => HTMLAnchorElement} */
export function linkButton(label, href, kind = "") {
  return html("a", { class: `button ${kind}`, href }, label);
}

/** @type {(choices: Choice[], chosen: string, attributes?: Parameters<typeof furnish>[1]) => HTMLSelectElement} */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(({ name, title }) =>
    html("option", { value: name, selected: name === chosen }, title),
  );
  return html("select", attributes, ...options);
}

/** @type {(name: string, legend: string, choices: (Choice & { note?: string })[], chosen: string) => HTMLElement} */
export function radios(name, legend, choices, chosen) {
  const options = choices.map((choice) => {
    const input = html("input", { type: "radio", name, value: choice.name, checked: choice.name === chosen });
    return html(
      "label",
      {},
      input,
      html("span", {}, choice.title, choice.note && html("small", {}, choice.note)),
    );
  });
  return html("fieldset", {}, html("legend", {}, legend), html("div", { class: "options" }, ...options));
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/** @type {(label: string, box: HTMLInputElement) => HTMLElement} */
export function toggle(label, box) {
  return html("label", { class: "switch" }, label, box);
}

/** @type {(...children: Child[]) => HTMLElement} */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/** A row whose controls each keep their place and size, whatever they say.
 * @type {(...children: Child[]) => HTMLElement} */
export function bar(...children) {
  return html("div", { class: "controls" }, ...children);
}

/** Every view with a board. What changes its size comes last, so that nothing pushes the controls.
 * @type {(kind: string, parts: Partial<Record<"heading" | "stage" | "controls" | "caption" | "report" | "rest", Child[]>>) => HTMLElement} */
export function table(kind, { heading, stage, controls, caption, report, rest }) {
  const parts = Object.entries({ heading, stage, desk: controls, caption, report, rest });
  const boxes = parts.map(([name, children]) => children && html("div", { class: name }, ...children));
  return html("div", { class: `table ${kind}` }, ...boxes);
}

/** The name of the chosen answer, or nothing if the user backs out.
 * @type {(question: string, answers: Choice[], no: string, input?: HTMLInputElement) => Promise<string>} */
export function choose(question, answers, no, input) {
  const dialog = html("dialog", { "aria-label": question }, html("p", {}, question), input);
  input?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    dialog.close(answers[0]?.name);
  });
  dialog.append(
    row(
      button(no, () => dialog.close()),
      ...answers.map(({ name, title }) => button(title, () => dialog.close(name), { class: "primary" })),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** @type {(question: string, yes: string, no: string) => Promise<boolean>} */
export async function ask(question, yes, no) {
  return Boolean(await choose(question, [{ name: "yes", title: yes }], no));
}

/** @type {(milliseconds: number) => Promise<void>} */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Hands a text to the user as a file.
 * @param {{ name: string, text: string | Blob }} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that asks for a file, with the hidden field that it opens.
 * @type {(label: string, use: (file: File) => unknown) => HTMLElement[]} */
export function filePicker(label, use) {
  const input = html("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const [chosen] = input.files ?? [];
    input.value = "";
    if (chosen) use(chosen);
  });
  return [button(label, () => input.click()), input];
}

/** In the order in which each key first comes.
 * @type {<T>(items: T[], key: (item: T) => string) => [string, T[]][]} */
export function groups(items, key) {
  return [...new Set(items.map(key))].map((name) => [name, items.filter((item) => key(item) === name)]);
}
