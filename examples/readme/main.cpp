#include <iostream>
#include <waymark/waymark.hpp>

int main() {
    auto save = waymark::Save::open("my.save", waymark::Rules::load("rules.toml"));
    if (!save) {
        std::cerr << save.error().message << '\n';
        return 1;
    }
    save->on_goal([](const waymark::Toggle& goal) { std::cout << "completed " << goal.id << '\n'; });

    save->earn("gold", 60, "harvest");
    if (auto bought = save->buy("press", {{"gold", 45}}); !bought) std::cout << bought.error().message << '\n';
    std::cout << save->state().balance("gold").display() << " gold\n";
}
