// usage: node compile-rules.js ADVENTURE_RULES > rules.json
// A game ships its rules compiled, so that the page has its chapters without loading the planner.
import { readFileSync } from "node:fs";
import { compile } from "waymark";

const rules = JSON.parse(await compile(readFileSync(process.argv[2] ?? "")));
// The adventure has no softlock of its own, so this adds one to get out of.
rules.place.push({ id: "mainland", name: "the mainland" });
rules.route.push({ from: "pier", to: "mainland", one_way: true });
console.log(await compile(rules));
