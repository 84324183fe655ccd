// One view's line to its model: shared values, and requests that Python answers.

import { h } from "./dom.js";

const PATIENCE = 2500;

export function linkTo(model) {
  const view = Math.random().toString(36).slice(2);
  const waiting = new Map();
  const listeners = [];
  let requests = 0;

  function listen(event, callback) {
    model.on(event, callback);
    listeners.push([event, callback]);
  }

  listen("msg:custom", (reply) => {
    const request = waiting.get(reply.id);
    if (!request) return;
    clearTimeout(request.timer);
    waiting.delete(reply.id);
    request.resolve(reply);
  });

  // A closed connection to the kernel may throw, and play must go on without it.
  function attempt(talk) {
    try {
      talk();
    } catch (error) {
      console.debug("clocklab: the kernel cannot be reached", error);
    }
  }

  const link = {
    get: (name) => model.get(name),
    set(name, value) {
      model.set(name, value);
      attempt(() => model.save_changes());
    },
    // Call now, and whenever one of these values changes.
    follow(names, callback) {
      for (const name of names) listen(`change:${name}`, callback);
      callback();
    },

    // Resolves to {value} or {error}. If Python is slow, `onSilence` hears why, and the wait goes on.
    ask(action, args, label, onSilence) {
      const id = `${view}:${++requests}`;
      const why = `${label} needs Python, and the kernel is not answering. If it is busy, wait; if it has stopped, start it and run this cell again.`;
      return new Promise((resolve) => {
        waiting.set(id, { resolve, timer: setTimeout(() => onSilence(why), PATIENCE) });
        attempt(() => model.send({ id, action, arguments: args }));
      });
    },

    toggle(label, name) {
      const onchange = () => link.set(name, box.checked);
      const box = h("input", { type: "checkbox", role: "switch", onchange });
      link.follow([name], () => (box.checked = link.get(name)));
      return h("label.cl-toggle", {}, box, label);
    },

    close() {
      for (const [event, callback] of listeners) model.off(event, callback);
      for (const { timer } of waiting.values()) clearTimeout(timer);
      waiting.clear();
    },
  };
  return link;
}

// A model with no kernel behind it. `answer(request, model)`, if given, stands in for Python.
export function localModel(values, answer) {
  const callbacks = {};
  function fire(event, ...details) {
    for (const callback of callbacks[event] ?? []) callback(...details);
  }
  const model = {
    get: (name) => values[name],
    set(name, value) {
      values[name] = value;
      fire(`change:${name}`);
    },
    save_changes() {},
    on(event, callback) {
      callbacks[event] ??= new Set();
      callbacks[event].add(callback);
    },
    off: (event, callback) => callbacks[event]?.delete(callback),
    send: (request) => fire("msg:custom", { id: request.id, ...answer(request, model) }),
    fixedDeal: !answer,
  };
  return model;
}
