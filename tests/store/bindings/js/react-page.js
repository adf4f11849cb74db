import { createElement as h, memo, StrictMode, useEffect, useState, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import { open } from "waymark";
import { orchard } from "./games.js";

window.gemsDrawn = 0;

const Gems = memo(({ save }) => {
  ++window.gemsDrawn;
  return h("p", null, `${useSyncExternalStore(save.subscribe, () => save.state().currencies.gems).balance} gems`);
});

function Gold({ save }) {
  const gold = useSyncExternalStore(save.subscribe, () => save.balance("gold"));
  const { fraction } = useSyncExternalStore(save.subscribe, () => save.progress("open_press"));
  return h("button", { onClick: () => save.earn("gold", 25) }, `${gold.display()} gold, ${100 * fraction}%`);
}

function Game() {
  const [save, setSave] = useState();
  useEffect(() => {
    const opening = open("react", orchard);
    let isMounted = true;
    opening.then((opened) => isMounted && setSave(opened));
    return () => {
      isMounted = false;
      opening.then((opened) => opened.close());
    };
  }, []);
  return save && h("main", null, h(Gold, { save }), h(Gems, { save }));
}

createRoot(document.body.appendChild(document.createElement("div"))).render(h(StrictMode, null, h(Game)));
