#include <iostream>
#include <string>
#include <vector>

#include "examples/apiary/modes.hpp"

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 3 && words[0] == "--demo") {
        demonstrate(words[1], words[2]);
    } else if ((words.size() == 1 || words.size() == 2) && !words[0].starts_with('-')) {
        play(words[0], words.size() == 2 ? words[1] : "");
    } else {
        std::cerr << "usage: apiary RULES_FILE [SAVE]\n       apiary --demo RULES_FOLDER SAVE\n";
        return 2;
    }
} catch (const std::exception& failure) {
    std::cerr << "apiary: " << failure.what() << '\n';
    return 1;
}
