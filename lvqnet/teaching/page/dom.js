// Describe elements as plain values, and bring the page up to date with them. Text stays text.

/** @type {(tag: string, attributes?: Attributes, ...children: Content[]) => Tag} */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/**
 * Return a class attribute: `always`, and the names in `when` that are true.
 * @type {(always: string, when: Record<string, boolean>) => string}
 */
export const classes = (always, when) =>
  [always, ...Object.keys(when).filter((name) => when[name])].join(" ");

/** @type {(content: Content) => (Tag | string)[]} */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (typeof content === "number") return [String(content)];
  return content ? [content] : [];
}

/**
 * Make `content` the children of `parent`. Elements are kept where they can be, and so is the focus.
 * @type {(parent: Element, ...content: Content[]) => void}
 */
export function fill(parent, ...content) {
  const wanted = flatten(content);
  wanted.forEach((item, i) => {
    const old = parent.childNodes[i];
    const node = typeof item === "string" ? text(old, item) : element(old, item, parent);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @type {(old: Node | undefined, data: string) => Node} */
const text = (old, data) => (old instanceof Text && old.data === data ? old : new Text(data));

/** @type {(old: Node | undefined, wanted: Tag, parent: Element) => Node} */
function element(old, { tag, attributes, children }, parent) {
  const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const node =
    old instanceof Element && old.localName === tag ? old : document.createElementNS(space, tag);
  for (const name of node.getAttributeNames()) {
    if (attributes[name] === undefined) node.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && node.getAttribute(name) !== String(value)) {
      node.setAttribute(name, String(value));
    }
  }
  fill(node, children);
  return node;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id The id of an input, a select or a button. */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(selector: string) => HTMLInputElement[]} */
export const controls = (selector) => Array.from(document.querySelectorAll(selector));

/**
 * Return the number in the nearest `data-<name>` attribute at or around an event's target.
 * @type {(event: Event, name: string) => number | null}
 */
export function dataAt({ target }, name) {
  const owner = target instanceof Element ? target.closest(`[data-${name}]`) : null;
  return owner && Number(owner.getAttribute(`data-${name}`));
}

/**
 * Return a drawing's size in pixels, and that of the page's text, which the drawing follows.
 * @param {Element} svg
 */
export function measure(svg) {
  const { width, height } = svg.getBoundingClientRect();
  return { width, height, em: parseFloat(getComputedStyle(document.documentElement).fontSize) };
}
