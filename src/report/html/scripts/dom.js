// Finding and making elements. Text only ever becomes a text node, so it stays text.

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 */
export function find(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 */
export function button(className, onClick, ...children) {
  const element = make("button", className, ...children);
  element.setAttribute("type", "button");
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {"row" | "col"} scope
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function heading(scope, className, ...children) {
  const element = make("th", className, ...children);
  element.setAttribute("scope", scope);
  return element;
}

/** @param {string} html Markup from the templates, in which all text is escaped. */
export function markup(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** @param {string} verdict */
export function badge(verdict) {
  return make("span", `badge ${verdict}`, verdict === "NONE" ? "Nothing handed in" : verdict);
}
