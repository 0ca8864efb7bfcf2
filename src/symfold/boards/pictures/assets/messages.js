// What the page tells the user. Text only ever enters the page as text.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

// `actions` gives each button's label and what it does.
function buttonsFor(actions) {
  return Object.entries(actions).map(([label, action]) => button(label, action));
}

// The outcome of what the user just did. The tone is "plain", "good" or "bad".
function say(text, tone = "plain", actions = {}) {
  byId("message").hidden = !text;
  byId("message").className = `note ${tone}`;
  byId("message-text").textContent = text;
  byId("message-actions").replaceChildren(...buttonsFor(actions));
}

// A warning that stays for as long as its cause does. With no text, it is taken down.
function setAlert(name, text, actions = {}) {
  const id = `alert-${name}`;
  if (byId(id)?.firstChild.textContent === text) return;
  byId(id)?.remove();
  if (!text) return;
  const parts = [element("span", {}, text), ...buttonsFor(actions)];
  byId("alerts").append(element("div", { id, className: "note warning" }, ...parts));
}

// Wraps an action so that a refusal is shown, not thrown.
function explained(action) {
  return async (...parameters) => {
    try {
      await action(...parameters);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(error.message, "bad");
    }
  };
}
