#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <chrono>
#include <iomanip>
#include <iostream>
#include <span>
#include <sstream>
#include <utility>

#include "examples/apiary/apiary.hpp"
#include "examples/apiary/modes.hpp"

using namespace waymark;

namespace {

/// Single key presses without echo, while it lives.
class Keyboard {
public:
    static constexpr char none = 0;
    static constexpr char quit = 'q';

    Keyboard() : is_terminal_(tcgetattr(STDIN_FILENO, &usual_) == 0) {
        termios raw = usual_;
        raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
        if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    }
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard() {
        if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &usual_);
    }

    static char wait(int milliseconds) {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, milliseconds) <= 0) return none;
        constexpr char control_c = 3;
        char key = none;
        return read(STDIN_FILENO, &key, 1) == 1 && key != control_c ? key : quit;
    }

private:
    termios usual_{};
    bool is_terminal_;
};

template <class Clock>
std::int64_t milliseconds_on() {
    return std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now().time_since_epoch()).count();
}

std::string what_it_takes(const GameState& state, Kind kind, const std::string& id) {
    std::string text = "locked";
    for (const GoalProgress& goal : state.unlocked_by(kind, id)) {
        text += ": " + goal.name + ", " + std::to_string(static_cast<int>(goal.fraction * 100)) + "%";
        for (const Requirement& need : goal.requirements) {
            if (need.met) continue;
            const bool is_goal = need.measure == Measure::goal;
            text += " [" +
                    (is_goal ? state.name(Kind::goal, need.id)
                             : need.id + " " + need.current.display() + "/" + need.needed.display(Round::up)) +
                    "]";
        }
    }
    return text;
}

void draw(const Apiary& game, const GameState& state, const std::vector<std::string>& news) {
    constexpr const char* end_line = "\x1b[K\n";
    std::ostringstream screen;
    screen << std::left << "\x1b[HApiary " << state.game_version() << "    chapters " << state.chapters_completed()
           << '/' << state.chapters().size() << "    swarms " << game.swarms() << end_line << end_line << "  "
           << state.balance("honey").display() << " honey, +" << game.honey_per_second().display() << "/s" << end_line
           << end_line;
    char key = '1';
    for (const std::string& id : state.ids(Kind::generator)) {
        const Generator generator = state.generator(id);
        screen << "  [" << key++ << "] " << std::setw(15) << state.name(Kind::generator, id)
               << (generator.unlocked
                       ? std::to_string(generator.owned) + " owned, next costs " + game.price(id).display(Round::up)
                       : what_it_takes(state, Kind::generator, id))
               << end_line;
    }
    const auto feature = [&](const std::string& flag, const char* when_open) {
        return state.flag(flag) ? when_open : what_it_takes(state, Kind::flag, flag);
    };
    screen << "      Clearance      " << feature("clearance", "everything is 20% off") << end_line
           << "  [s] Swarm          " << feature("swarming", "start again with +50% honey") << end_line
           << "      Best run       " << state.stat("best_run").value_or(0).display() << " honey" << end_line
           << "      Daily round    " << static_cast<int>(state.progress("daily_round")->fraction * 100)
           << "%, for royal jelly: " << state.balance("jelly") << " so far, +1% honey each" << end_line << end_line
           << "  [space] gather    [k] quick-save    [l] quick-load    [q] quit" << end_line << end_line;
    for (const std::string& line : std::span{news}.last(std::min<std::size_t>(news.size(), 6)))
        screen << "  " << line << end_line;
    std::cout << screen.str() << "\x1b[J" << std::flush;
}

Status press(Apiary& game, const GameState& state, char key) {
    const std::vector<std::string> generators = state.ids(Kind::generator);
    if (key >= '1' && key - '1' < std::ssize(generators)) return game.buy(generators[key - '1']);
    if (key == 's') return game.swarm();
    if (key == 'k') return game.quick_save();
    if (key == 'l') return game.quick_load();
    return key == ' ' ? game.gather() : Status{};
}

}  // namespace

void play(const std::filesystem::path& rules_file, const std::filesystem::path& save_folder) {
    const std::filesystem::path folder = save_folder.empty() ? *Slots::of_game("apiary")->path("main") : save_folder;
    Save save = *Save::open(folder, Rules::load(rules_file));
    Apiary game(save);

    std::vector<std::string> news;
    if (save.migration().changed && !save.migration().created) news = save.migration().describe();
    save.on_warning([&](const Warning& warning) { news.push_back(warning.to_string()); });
    save.on_goal(
        [&](const Toggle& goal) {
            if (goal.on) news.push_back("Done: " + save.state().name(Kind::goal, goal.id));
        },
        Hear::from_now);
    if (const Amount pay = *game.pay_for_absence(milliseconds_on<std::chrono::system_clock>()); pay >= 1) {
        news.push_back("Your bees made " + pay.display() + " honey while you were away.");
    }

    const auto show = [&](const Status& status) {
        if (status) return;
        const Error& error = status.error();
        news.push_back(error.missing.empty()
                           ? error.message
                           : "You need " + error.missing[0].amount.display(Round::up) + " more honey.");
    };
    const Keyboard keyboard;
    std::int64_t last_frame = milliseconds_on<std::chrono::steady_clock>();
    for (char key = Keyboard::none; key != Keyboard::quit; key = Keyboard::wait(16)) {
        const std::int64_t now = milliseconds_on<std::chrono::steady_clock>();
        show(game.frame(now - std::exchange(last_frame, now)));
        show(press(game, save.state(), key));
        draw(game, save.state(), news);
    }
    if (const Status closed = save.close(); !closed) throw std::logic_error(closed.error().message);
}
