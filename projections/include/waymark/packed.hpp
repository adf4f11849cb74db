#pragma once

#include <cstdint>
#include <string>

namespace waymark {

/// How to read a packed value as JSON, for conditions, the digest and the debugger. The numbers are stored in saves.
enum class Encoding : std::uint8_t {
    bytes = 1,  ///< Not at all. It is shown in hexadecimal.
    json = 2,   ///< It is JSON text, in the game's own order and spelling.
    godot = 3,  ///< It is what Godot 4's `var_to_bytes` wrote.
};

/// A value that the game has turned into bytes itself. They come back exactly, and storing them parses nothing.
struct Packed {
    Encoding encoding = Encoding::bytes;
    std::string bytes{};

    bool operator==(const Packed&) const = default;
};

}  // namespace waymark
