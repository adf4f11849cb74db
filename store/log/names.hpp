#pragma once

#include <string>
#include <string_view>

#include "events/codec/head.hpp"

/// The names of what lies beside a save. Each is the save's own name with something added.
namespace waymark::detail {

inline constexpr std::string_view copy_suffix = ".wm-copy";
inline constexpr std::string_view tail_suffix = ".wm-tail";
inline constexpr std::string_view draft_suffix = ".wm-new";
inline constexpr std::string_view next_copy_suffix = ".wm-newcopy";
inline constexpr std::string_view aside_suffix = ".wm-aside";
inline constexpr std::string_view rescue_mark = ".rescued-";
/// The folder that the saves of one folder share for what is deleted.
inline constexpr std::string_view bin_name = ".waymark-bin";

/// If `name` is that of a part of a one-file save other than its file, the name of that save. Otherwise empty.
[[nodiscard]] std::string_view owner_of(std::string_view name);

/// The save that a file or folder belongs to: as one of its parts, as a rescue file, or as a sync client's conflicted
/// copy of any of those. Any other name is a save's own, and is returned as it is.
[[nodiscard]] std::string save_named_by(std::string_view name);

/// "120-2a3fb2bf0b5adb7c.waymark". It depends only on the history, so keeping the same one twice makes one file.
[[nodiscard]] std::string file_name_for(const Head& head);

}  // namespace waymark::detail
