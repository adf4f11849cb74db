#pragma once

#include <forward_list>
#include <optional>
#include <type_traits>
#include <vector>

#include "store/bindings/godot/native/handle.hpp"

namespace waymark::godot {

template <class T, class... Types>
inline constexpr bool is_any_of = (std::is_same_v<T, Types> || ...);

/// Turns an Array into the arguments of one function of the C API, by their types, and keeps alive what they point to.
///
/// | parameter | takes |
/// | --- | --- |
/// | text, a number, an amount or a handle | one element; nil is NULL, and a save also stands for its state |
/// | options or a filter | a Dictionary of its members |
/// | a visitor and its `user` | one Callable |
/// | a place for the result | nothing |
class Arguments {
public:
    explicit Arguments(const Variant& array) : cursor_(array) {}

    /// False for what only the calls on prices, frames, text buffers and reports take, which have other ways in.
    template <class T>
    static constexpr bool can_give =
        std::is_integral_v<T> ||
        is_any_of<T, const char* const*, const char*, const void*, void*, std::uint64_t*, std::int64_t*, waymark_amount,
                  waymark_visitor, const waymark_open_options*, const waymark_event_filter*,
                  const waymark_ghost_options*, waymark_data**> ||
        requires(std::remove_const_t<std::remove_pointer_t<std::remove_pointer_t<T>>>* object) { release(object); };

    template <class T>
    T next() {
        using Pointee = std::remove_pointer_t<T>;
        if constexpr (std::is_integral_v<T>) {
            return static_cast<T>(take().integer());
        } else if constexpr (std::is_pointer_v<Pointee> && !is_any_of<T, waymark_data**, const char* const*>) {
            output_kind_ = &Handle::kind_of<std::remove_pointer_t<Pointee>>;
            return reinterpret_cast<T>(&output_handle_);
        } else {
            return convert(std::type_identity<T>{});
        }
    }

    /// What the function stored, or nil. Call it once.
    [[nodiscard]] Variant take_output(std::string_view shape);

private:
    template <class T>
    using As = std::type_identity<T>;

    template <class T>
    T* convert(As<T*>) {
        return Handle::unwrap<std::remove_const_t<T>>(take());
    }
    const char* convert(As<const char*>) { return keep_text(take()); }
    const char* const* convert(As<const char* const*>) { return keep_texts(take()); }
    /// A PackedByteArray shares its bytes with the caller's, which outlives the call.
    const void* convert(As<const void*>) { return take().bytes().data(); }
    const waymark_state* convert(As<const waymark_state*>) { return Handle::state_of(Handle::of(take())); }
    const waymark_open_options* convert(As<const waymark_open_options*>);
    const waymark_event_filter* convert(As<const waymark_event_filter*>);
    const waymark_ghost_options* convert(As<const waymark_ghost_options*>);
    waymark_visitor convert(As<waymark_visitor>);
    void* convert(As<void*>) { return &visitor_; }
    waymark_data** convert(As<waymark_data**>) { return &output_data_; }
    std::uint64_t* convert(As<std::uint64_t*>) { return &output_number_.emplace(); }

    std::int64_t* convert(As<std::int64_t*>) { return reinterpret_cast<std::int64_t*>(&output_number_.emplace()); }
    waymark_amount convert(As<waymark_amount>);

    const Variant& take();
    const char* keep_text(const Variant& value);
    const char* const* keep_texts(const Variant& array);

    Cursor cursor_;
    Variant current_;
    Variant visitor_;
    std::forward_list<std::string> texts_;
    std::forward_list<std::vector<const char*>> lists_;
    std::forward_list<Variant> callables_;
    std::vector<waymark_migrator> migrators_;
    waymark_open_options open_options_{};
    waymark_event_filter filter_{};
    waymark_ghost_options ghost_options_{};

    waymark_data* output_data_ = nullptr;
    std::optional<std::uint64_t> output_number_;
    void* output_handle_ = nullptr;
    const Handle::Kind* output_kind_ = nullptr;
};

}  // namespace waymark::godot
