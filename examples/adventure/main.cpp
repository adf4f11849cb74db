// Shows what Waymark derives from a world: its chapters, a hint, and a ghost that plays it to the end.
// Usage: adventure RULES SAVE_FOLDER
#include <iostream>
#include <waymark/waymark.hpp>

namespace {

int fail(const waymark::Error& error) {
    std::cerr << error.message << '\n';
    return 1;
}

void show_chapters(const waymark::GameState& state) {
    std::cout << "Chapters\n";
    for (const waymark::Chapter& chapter : state.chapters()) {
        std::cout << (chapter.completed ? "  [x] " : "  [ ] ") << chapter.name << '\n';
    }
}

void show_hint(waymark::Guide& guide, const waymark::GameState& state) {
    const waymark::Hint hint = guide.hint(state);
    std::cout << "Hint: " << hint.text << '\n';
    for (const std::string& step : hint.steps) std::cout << "  - " << step << '\n';
}

/// A game loop: each frame performs whatever has come due, so the speed changes nothing but the number of frames.
waymark::Status watch(waymark::Ghost& ghost, waymark::Save& save) {
    constexpr waymark::GameTime frame_time = 16;
    constexpr waymark::GameTime speed = 30;
    while (!ghost.finished()) {
        for (const waymark::GhostStep& step : ghost.advance(frame_time * speed).due) {
            const waymark::GhostMove& move = ghost.moves()[step.move];
            if (step.step == 0) std::cout << "  " << move.purpose << '\n';
            if (!move.steps.empty()) std::cout << "    - " << step.text << '\n';
            if (!step.action) continue;
            if (waymark::Status done = save.perform(*step.action); !done) return done;
        }
    }
    return {};
}

}  // namespace

int main(int count, char** words) {
    if (count != 3) {
        std::cerr << "usage: adventure examples/adventure/rules.toml SAVE_FOLDER\n";
        return 2;
    }
    // A game would ship the output of `waymark compile` and only load it.
    const auto rules = waymark::compile(waymark::Rules::load(words[1]));
    if (!rules) return fail(rules.error());
    auto save = waymark::Save::open(words[2], *rules);
    if (!save) return fail(save.error());

    waymark::Guide guide;
    show_chapters(save->state());
    show_hint(guide, save->state());

    auto ghost = waymark::Ghost::plan(save->state(), {.seed = 7});
    if (!ghost) return fail(ghost.error());
    std::cout << "The ghost plays " << ghost->moves().size() << " moves\n";
    save->on_chapter([&](const waymark::Toggle& chapter) {
        std::cout << "  ** " << save->state().name(waymark::Kind::goal, chapter.id) << " **\n";
    });
    if (const waymark::Status played = watch(*ghost, *save); !played) return fail(played.error());

    show_chapters(save->state());
    show_hint(guide, save->state());
    const waymark::Status closed = save->close();
    return closed ? 0 : fail(closed.error());
}
