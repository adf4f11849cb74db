// Ends a process in each way that a game does, with a save open and unflushed, and checks what the save then holds.
// usage: endings FOLDER [C_LIBRARY]
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <waymark/waymark.h>

#include <array>
#include <cstdlib>
#include <iostream>
#include <map>
#include <thread>
#include <waymark/save.hpp>

namespace {

using namespace waymark;
namespace fs = std::filesystem;

constexpr std::string_view rules_text = "game = { id = 'mine', version = '1' }\ncurrency = [{ id = 'gold' }]";
constexpr int gold_of_play = 500;

fs::path place;
Store store = Store::standard;
const char* c_library = nullptr;

Save played() {
    auto save = Save::open(place, Rules::parse(rules_text), {.store = store});
    if (!save) std::_Exit(3);
    for (int i = 0; i < gold_of_play; ++i) (void)save->earn("gold", 1);
    return std::move(*save);
}

/// A game's own object at file scope, which goes on using the save while it is destroyed.
struct Singleton {
    Singleton() = default;
    Singleton(const Singleton&) = delete;
    Singleton& operator=(const Singleton&) = delete;
    ~Singleton() {
        if (save && plays_last && !(save->earn("gold", 0) && save->close())) std::_Exit(4);
    }

    std::optional<Save> save;
    bool plays_last = false;
} game;

// NOLINTBEGIN(concurrency-mt-unsafe): exiting beside a thread is what is tested.
void exit_in_play() {
    const Save save = played();
    std::exit(0);
}

void exit_on_another_thread() {
    const Save save = played();
    std::thread([] { std::exit(0); }).join();
}

void close_from_atexit() {
    (void)std::atexit([] {
        if (!game.save || !game.save->close()) std::_Exit(4);
    });
    game.save = played();
}

void fork_a_child_that_exits() {
    game.save = played();
    const pid_t child = fork();
    if (child == 0) std::exit(0);
    int status = 1;
    if (waitpid(child, &status, 0) != child || status != 0 || !game.save->flush()) std::_Exit(4);
}
// NOLINTEND(concurrency-mt-unsafe)

/// 0 on macOS, which never unloads a library that has a `thread_local`.
auto thread_count() {
    std::error_code absent;
    return std::distance(fs::directory_iterator("/proc/self/task", absent), {});
}

void unload_the_library() {
    const auto threads_before = thread_count();
    void* const library = dlopen(c_library, RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) std::_Exit(3);
#define FOUND(function) reinterpret_cast<decltype(&(function))>(dlsym(library, #function))
    waymark_rules* rules = nullptr;
    waymark_save* save = nullptr;
    waymark_open_options options{};
    options.size = sizeof options;
    if (store == Store::file) options.flags = WAYMARK_OPEN_ONE_FILE;
    FOUND(waymark_rules_parse)(rules_text.data(), rules_text.size(), nullptr, &rules);
    FOUND(waymark_open)(place.c_str(), rules, &options, &save);
    for (int i = 0; i < gold_of_play; ++i) FOUND(waymark_earn)(save, "gold", {1, 0}, nullptr);
    dlclose(library);
    // A writer that was left running would crash when it woke, unless its code is still there.
    if (dlopen(c_library, RTLD_NOW | RTLD_NOLOAD) != nullptr) return;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (thread_count() > threads_before) {
        if (std::chrono::steady_clock::now() > deadline) std::_Exit(5);
        std::this_thread::yield();
    }
}

const std::map<std::string, void (*)()>& endings() {
    static const std::map<std::string, void (*)()> all{
        {"file-scope", [] { game.save = played(); }},
        {"last-action-in-a-destructor",
         [] {
             game.save = played();
             game.plays_last = true;
         }},
        {"function-static", [] { static const Save save = played(); }},
        {"leaked", [] { static const Save* const save [[gnu::used]] = new Save(played()); }},
        {"exit", exit_in_play},
        {"exit-on-a-thread", exit_on_another_thread},
        {"atexit", close_from_atexit},
        {"fork", fork_a_child_that_exits},
        {"unload", unload_the_library},
    };
    return all;
}

/// Empty if the ending was clean and kept the play.
std::string fault_of(const char* self, const std::string& ending, const char* kind) {
    std::array<const char*, 6> words{self, place.c_str(), c_library ? c_library : "", ending.c_str(), kind, nullptr};
    const pid_t child = fork();
    if (child == 0) std::_Exit(execv(self, const_cast<char* const*>(words.data())));
    int status = 1;
    if (waitpid(child, &status, 0) != child || status != 0) return "wait status " + std::to_string(status);
    const auto report = verify(place);
    if (!report || !report->problems.empty()) return "the save is not sound";
    const auto save = Save::open(place, Rules::parse(rules_text));
    return save && save->state().balance("gold") == gold_of_play ? "" : "play was lost";
}

}  // namespace

int main(int count, char** words) try {
    if (count < 2) return 2;
    c_library = count > 2 ? words[2] : nullptr;
    if (count == 5) {
        alarm(60);
        place = words[1];
        store = words[4] == std::string_view("file") ? Store::file : Store::standard;
        endings().at(words[3])();
        return 0;
    }
    fs::remove_all(words[1]);
    int faults = 0;
    for (const char* kind : {"standard", "file"}) {
        for (const auto& [ending, end] : endings()) {
            if (ending == "unload" && c_library == nullptr) continue;
            // RocksDB waits at exit for threads that a child does not have.
            if (ending == "fork" && kind == std::string_view("standard")) continue;
            place = fs::path(words[1]) / kind / ending;
            const std::string fault = fault_of(words[0], ending, kind);
            std::cout << kind << ", " << ending << ": " << (fault.empty() ? "kept" : fault) << '\n';
            faults += fault.empty() ? 0 : 1;
        }
    }
    return faults;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 2;
}
