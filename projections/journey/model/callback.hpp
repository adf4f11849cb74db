#pragma once

#include <type_traits>
#include <utility>

namespace waymark::detail::journey {

template <class Signature>
class Callback;

/// Refers to a function object, which must outlive it. It takes far less code than `std::function`, and the libraries
/// that games ship are held to a size.
template <class Value, class... Arguments>
class Callback<Value(Arguments...)> {
public:
    Callback() = default;

    template <class Function>
        requires(!std::is_same_v<Function, Callback>)
    Callback(const Function& function)
        : function_(&function), call_([](const void* object, Arguments... arguments) -> Value {
              return (*static_cast<const Function*>(object))(std::forward<Arguments>(arguments)...);
          }) {}

    Value operator()(Arguments... arguments) const { return call_(function_, std::forward<Arguments>(arguments)...); }
    explicit operator bool() const { return call_ != nullptr; }

private:
    const void* function_ = nullptr;
    Value (*call_)(const void*, Arguments...) = nullptr;
};

}  // namespace waymark::detail::journey
