import { createApp, h, ref } from "vue";
import { open } from "waymark";
import { orchard } from "./games.js";

window.gemsDrawn = 0;
const save = ref(await open("vue", orchard));

function useSave(read) {
  const now = ref(read());
  save.value.subscribe(() => (now.value = read()));
  return now;
}

const gold = useSave(() => save.value.balance("gold"));
const gems = useSave(() => save.value.currency("gems"));
const goal = useSave(() => save.value.progress("open_press"));
const earn = () => save.value.earn("gold", 25);
const Gems = () => (++window.gemsDrawn, h("p", `${gems.value.balance.display()} gems`));
const Gold = () => h("button", { onClick: earn }, `${gold.value.display()} gold, ${100 * goal.value.fraction}%`);
createApp(() => h("main", [h(Gold), h(Gems)])).mount(document.body.appendChild(document.createElement("div")));
