#pragma once

#include <span>
#include <waymark/action.hpp>

#include "projections/rules/verbs.hpp"
#include "store/bindings/godot/native/engine.hpp"

namespace waymark::godot {

/// Makes an `Action` from Godot's values, by the table of verbs. Everything here throws `Failure`.
class ActionReader {
public:
    struct Member {
        std::string_view key;
        const Variant* value;
    };

    /// `encode` is `WaymarkState._encode`, which turns the value of a `set` into bytes.
    explicit ActionReader(const Variant& encode) : encode_(encode) {}

    /// From a Dictionary or a line of JSON.
    [[nodiscard]] Action read(const Variant& line, bool is_member = false);
    [[nodiscard]] Action read(const detail::VerbInfo& verb, std::span<const Member> members, bool is_member = false);

    /// Of unknown keys.
    std::vector<Warning> warnings;

private:
    void encode(const Variant& value, Action& action);

    const Variant& encode_;
    /// The values that earlier members of the group have set.
    Variant pending_;
};

}  // namespace waymark::godot
