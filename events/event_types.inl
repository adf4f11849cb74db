// The event types, for whoever defines EVENT(name, format, subject, object, sign, traits) as `EventInfo` explains.
// Their positions are stored in saves: add at the end, and never change what one means.
// clang-format off

// Currencies
// Balance and earned rise by `amount`. `object`: the goal that gives it, if any.
EVENT(earned, 1, currency, goal, " +", common | moves_balance | never_negative)
// Balance falls and spent rises by `amount`. `object`: the generator bought, if any.
EVENT(spent, 1, currency, generator, " -", common | moves_balance | never_negative)
// A merged run left the balance at `amount` and earned at `total`. See `RunNote`.
EVENT(accrued, 1, currency, none, " +", common | merged | moves_balance)
EVENT(currency_started, 1, currency, none, " = ", moves_balance)  // The balance is `amount`.
EVENT(balance_set, 1, currency, none, " = ", moves_balance)  // The balance is `amount`, by a reset or an import.
EVENT(earned_set, 1, currency, none, " = ", never_negative)
EVENT(spent_set, 1, currency, none, " = ", never_negative)
// Generators
EVENT(bought, 1, generator, none, " +", 0)  // Owned and purchased rise by `amount`.
EVENT(owned_set, 1, generator, none, " = ", 0)
EVENT(purchased_set, 1, generator, none, " = ", 0)
EVENT(unlocked_set, 1, generator, none, "", yes_or_no)  // `amount` is 1 or 0.
EVENT(available_set, 1, generator, none, "", yes_or_no)  // `amount` is 1 or 0.
// Unlocked and available. `object`, here and in the next five: the goal behind it, if any.
EVENT(generator_unlocked, 1, generator, goal, "", 0)
EVENT(generator_locked, 1, generator, goal, "", 0)
// Flags, knowledge and values. The first event about a family member or a value key carries its id in `name`.
EVENT(flag_set, 1, flag, goal, "", 0)
EVENT(flag_cleared, 1, flag, goal, "", 0)
EVENT(learned, 1, knowledge, goal, "", 0)
EVENT(forgotten, 1, knowledge, goal, "", 0)
EVENT(value_set, 1, value, none, "", 0)  // `data` is canonical JSON; empty removes the value.
// Goals
EVENT(goal_completed, 1, goal, none, "", 0)
// By a migration. `amount` is the seq that earned it. `total` is the time, if rates did on the way to that event.
EVENT(goal_granted, 1, goal, none, "", 0)
EVENT(goal_imported, 1, goal, none, "", 0)  // Completed before the history began.
EVENT(goal_reopened, 1, goal, none, "", opens_goal)  // By a reset.
// By a migration. `amount`, here and in `goal_undone`, is 1 if its `gives` stays paid.
EVENT(goal_revoked, 1, goal, none, "", opens_goal)
EVENT(reset, 1, reset, none, "", 0)  // Opens the action. The effects follow as events of their own.
// The world
EVENT(moved, 1, place, none, "", 0)
EVENT(took, 1, item, place, " x", 0)  // `amount` of the item, from the place `object`.
EVENT(dropped, 1, item, place, " x", 0)  // `amount` of the item, at the place `object`.
EVENT(installed, 1, item, none, "", 0)
EVENT(uninstalled, 1, item, none, "", 0)
EVENT(began, 1, recipe, none, "", 0)
EVENT(cancelled, 1, recipe, none, "", 0)
// `amount` is 1 if that spends a `once` recipe. `total` is how many times, if more than once.
EVENT(used, 1, recipe, none, " x", 0)
EVENT(consumed, 1, item, none, " -", 0)
EVENT(produced, 1, item, none, " +", 0)
// The rules put `amount` more copies at the place `object` (none: in the player's hands), and have now allotted
// `total` more to it. Both are negative where the rules moved copies away.
EVENT(item_placed, 1, item, place, " x", 0)
// `amount` more (or fewer) of the player's own copies lie at `object`, after a removal or an import.
EVENT(item_shifted, 1, item, place, " x", 0)
// The save itself
EVENT(rules_adopted, 1, none, none, "", 0)  // `data` holds the compiled rules and the ids they add or rename.
EVENT(migrator_ran, 1, none, none, "", 0)  // `name` is the migrator's.
EVENT(goals_suspended, 1, none, none, "", 0)  // The game's rules were unreadable, so no goal completes from here on.
// If `total` is 1, they were judged again, while `amount` events were missing.
EVENT(goals_resumed, 1, none, none, "", 0)

// Format 2
// `amount` was combined into the stat, which is now `total`. It may introduce a family member.
EVENT(noted, 2, stat, none, " ", 0)
EVENT(tracked, 2, stat, none, " ", merged)  // The same for a merged run, whose calls combine to `amount`.
// A merged run left the balance at `amount` and spent at `total`.
EVENT(drained, 2, currency, none, " -", merged | moves_balance)
EVENT(ticked, 2, none, none, "", merged)
// Balance rises and spent falls by `amount`, not below 0. `object`: the generator sold, if any.
EVENT(refunded, 2, currency, generator, " +", moves_balance)
EVENT(sold, 2, generator, none, " -", 0)  // Owned falls by `amount`.
// `data` is a JSON Pointer as a JSON string, then the canonical JSON to put there.
EVENT(value_patched, 2, value, none, "", 0)
EVENT(grouped, 2, none, none, "", 0)  // Opens a group of `amount` actions.
EVENT(checkpoint_set, 2, none, none, "", 0)  // `name` now names the event that is `amount` after this one.
// Opens a rewind to event `amount`, which the checkpoint `name` may have named. The next `total` events restore
// it.
EVENT(rewound, 2, none, none, "", 0)
EVENT(resets_imported, 2, reset, none, " x", 0)  // The reset was done `amount` times before the history began.
// What resets and rewinds put back
EVENT(stat_set, 2, stat, none, " = ", 0)
EVENT(stat_cleared, 2, stat, none, "", 0)
EVENT(goal_restored, 2, goal, none, "", 0)
EVENT(goal_undone, 2, goal, none, "", opens_goal)
EVENT(place_set, 2, none, place, "", 0)  // The player is at `object`, or nowhere.
EVENT(visited_set, 2, place, none, "", yes_or_no)
EVENT(carried_set, 2, item, none, " = ", 0)
EVENT(installed_set, 2, item, none, "", yes_or_no)  // Unlike `installed`, it leaves the carried copies alone.
EVENT(pile_set, 2, item, place, " = ", 0)  // `amount` copies lie at `object`, of which `total` are untouched.
// The rules have allotted `amount` copies to `object`, or to the player's hands.
EVENT(allotted_set, 2, item, place, " = ", 0)
EVENT(used_set, 2, recipe, none, "", yes_or_no)
EVENT(migrator_undone, 2, none, none, "", 0)
// What is counted since the reset `object` is now `amount`, or if `total` is 0, nothing (`amount` 0) or unknown
// (1). See `Count`.
EVENT(earned_count_set, 2, currency, reset, " = ", sets_count)
EVENT(spent_count_set, 2, currency, reset, " = ", sets_count)
EVENT(purchased_count_set, 2, generator, reset, " = ", sets_count)
EVENT(stat_count_set, 2, stat, reset, " = ", sets_count)
EVENT(resets_count_set, 2, reset, reset, " = ", sets_count)
EVENT(time_count_set, 2, none, reset, " = ", sets_count)

// Format 3
EVENT(value_packed, 3, value, none, "", 0)  // `data` is the number of an `Encoding`, then the game's own bytes.
EVENT(value_edited, 3, value, none, "", 0)  // `data` is a delta against the bytes of a packed value.
// The rate is `amount` a second, and 0 stops it. `total` is for how many ms it has run unrecorded, after a rewind.
EVENT(rate_set, 3, currency, none, " = ", sets_rate)
EVENT(stat_rate_set, 3, stat, none, " = ", sets_rate)  // The same. It may introduce a family member.
EVENT(rate_limited, 3, currency, none, " = ", merged)  // The rate stops at `amount`, or if `total` is 0, nowhere.
// What a rate has brought since it was last recorded is `amount`, and leaves the balance or the stat at `total`.
EVENT(earned_steadily, 3, currency, none, " +", moves_balance | steady)
EVENT(spent_steadily, 3, currency, none, " -", moves_balance | steady)
EVENT(noted_steadily, 3, stat, none, " ", steady)
EVENT(wall_clock_set, 3, none, none, " = ", 0)  // The wall clock is expected at `amount` plus game time.
EVENT(profile_started, 3, none, none, "", shares)  // The save is a profile from here on, and completes no goals itself.
// Opens the taking of shared things from the save that `why` names. `amount` is 0 if opening would do it again, and
// `name` may then be the profile's. A `flag_set` or `learned` among them has its origin in `data`.
EVENT(joined, 3, none, none, "", shares)
// Completed in the save that `why` names. `amount` is 1 if its `gives` counts as paid here, and `total` if it is owed.
EVENT(goal_taken, 3, goal, none, "", shares)
// A record is now `total`. Or a sum is, having gained `amount` by the contributions in `data`.
EVENT(stat_taken, 3, stat, none, " ", shares)
EVENT(stat_credited, 3, stat, none, " ", shares)  // `amount` of what the sum has is that of the contributions in `data`.
EVENT(writer_changed, 3, none, none, "", shares)  // What shared sums gain after the time `amount` is the writer `name`'s.
EVENT(receipt_kept, 3, none, none, "", shares)  // `data` is the action of the receipt `name`. `amount` is 1 if it is owed.
// clang-format on
