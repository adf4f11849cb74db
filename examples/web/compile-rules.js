// usage: node compile-rules.js ADVENTURE_RULES > rules.json
// A game ships its rules compiled, so that the page has its chapters without loading the planner.
import { readFileSync } from "node:fs";
import { compile } from "waymark";

const rules = JSON.parse(await compile(readFileSync(process.argv[2] ?? "")));
// The adventure has no softlock of its own, so this adds one to get out of. Boats come back once the clock goes.
rules.place.push({ id: "mainland", name: "the mainland" });
rules.route.push(
  { from: "pier", to: "mainland", one_way: true },
  { from: "mainland", to: "pier", one_way: true, requires: [{ goal: "restart" }] },
);
console.log(await compile(rules));
