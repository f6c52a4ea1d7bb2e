// Calls a function or a class, and prints the results as JSON. In a build it follows the text of read.hpp.
#ifndef adjudge_driver_SYMBOL
#include "read.hpp"
#endif

namespace adjudge_driver_ {

constexpr size_t MOST_NODES = 1000000;
constexpr long long MOST_FLUSHED_CALLS = 1000;

inline void show_text(const std::string& text) {
    fputc('"', answer);
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') fputc('\\', answer);
        if (static_cast<unsigned char>(byte) < ' ') fprintf(answer, "\\u%04x", static_cast<unsigned>(byte));
        else fputc(byte, answer);
    }
    fputc('"', answer);
}

template <class Pointer>
void show_nodes(const Pointer& root) {
    if constexpr (is_node<Pointer>) {
        std::vector<const Pointer*> slots{&root};
        size_t count = 0, end = 0;
        for (size_t index = 0; index < slots.size(); index++) {
            if (!*slots[index]) continue;
            if (++count > MOST_NODES) return show_text("endless");
            add_links<Pointer>(*slots[index], slots);
            end = index + 1;
        }
        fputc('[', answer);
        for (size_t index = 0; index < end; index++) {
            if (index > 0) fputc(',', answer);
            if (*slots[index]) fprintf(answer, "%lld", static_cast<long long>((*slots[index])->val));
            else fputs("null", answer);
        }
        fputc(']', answer);
    } else {
        show_text("no node");
    }
}

template <bool HasNodes, class T>
void show(const T& value) {
    const char* separator = "";
    [[maybe_unused]] const auto show_item = [&](const auto& item) {
        fputs(std::exchange(separator, ","), answer);
        show<HasNodes>(item);
    };
    if constexpr (HasNodes && !is_range<T> && !is_tuple<T>) {
        show_nodes<T>(value);
    } else if constexpr (std::is_same_v<T, bool>) {
        fputs(value ? "true" : "false", answer);
    } else if constexpr (std::is_same_v<T, char>) {
        show_text(std::string(1, value));
    } else if constexpr (std::is_floating_point_v<T>) {
        if (!__builtin_isfinite(value)) fputs("null", answer);
        else fprintf(answer, "%.*g", sizeof value == sizeof(float) ? 7 : 17, static_cast<double>(value));
    } else if constexpr (std::is_unsigned_v<T>) {
        fprintf(answer, "%llu", static_cast<unsigned long long>(value));
    } else if constexpr (std::is_convertible_v<T, const char*>) {
        if (value) show_text(value);
        else fputs("null", answer);
    } else if constexpr (std::is_convertible_v<T, long long>) {
        fprintf(answer, "%lld", static_cast<long long>(value));
    } else if constexpr (std::is_constructible_v<std::string, T>) {
        show_text(std::string(value));
    } else if constexpr (is_range<T>) {
        fputc('[', answer);
        for (const typename T::value_type& item : value) show_item(item);
        fputc(']', answer);
    } else if constexpr (is_tuple<T>) {
        fputc('[', answer);
        std::apply([&](const auto&... item) { (show_item(item), ...); }, value);
        fputc(']', answer);
    } else if (value) {
        show<HasNodes>(*value);
    } else {
        fputs("null", answer);
    }
}

// A plain array has no length of its own, and takes that of the value that it was made from.
template <bool HasNodes, class T, class From>
void show_changed(const T& value, const From& from) {
    if constexpr (std::is_pointer_v<T> && is_range<From> && !std::is_same_v<From, std::string>) {
        fputc('[', answer);
        for (size_t index = 0; index < from.size(); index++) {
            if (index > 0) fputc(',', answer);
            show_changed<HasNodes>(value[index], from[index]);
        }
        fputc(']', answer);
    } else {
        show<HasNodes>(value);
    }
}

enum class Judged { result, first_argument, nothing };

// Prints the first argument, once that has become the student's type.
inline void (*show_first_argument)() = [] { fputs("null", answer); };

template <class T, bool IsSquare>
struct Parameter {
    T value = read_value<T>(IsSquare, -1);
};

template <Judged What, bool HasNodes, class... Parameters>
struct Routine {
    // Becomes whatever type the parameter has, but not the class being made, or its copy constructor would fit too.
    template <class From, class Constructed, bool IsJudged>
    struct Adaptable {
        From& value;

        template <class To, class = std::enable_if_t<!std::is_same_v<std::remove_cv_t<To>, Constructed>>>
        operator To&() const {
            using Plain = std::remove_cv_t<To>;
            Plain* const converted = adjudge_driver_keep(new Plain(convert<Plain>(value)));
            if constexpr (IsJudged) {
                static const Plain* const changed = converted;
                static const From* const from = &value;
                show_first_argument = [] { show_changed<HasNodes>(*changed, *from); };
            }
            return *converted;
        }
    };

    template <class Call, class... Arguments>
    static void call_and_show(Call call, Arguments&&... arguments) {
        if constexpr (What == Judged::result && !std::is_void_v<std::invoke_result_t<Call, Arguments...>>) {
            show<HasNodes>(*adjudge_driver_keep(new auto(call(std::forward<Arguments>(arguments)...))));
        } else {
            static_cast<void>(call(std::forward<Arguments>(arguments)...));
            if (What != Judged::first_argument) fputs("null", answer);
        }
    }

    template <class Constructed, class Call, class... Values, size_t... Index>
    static void call_with(Call call, std::index_sequence<Index...>, Values&... values) {
        constexpr bool is_in_place = What == Judged::first_argument;
        if constexpr (!is_in_place && std::is_invocable_v<Call, Values...>) {
            call_and_show(call, std::move(values)...);
        } else if constexpr (std::is_invocable_v<Call, Values&...>) {
            call_and_show(call, values...);
            if constexpr (is_in_place) show<HasNodes>(std::get<0>(std::tie(values...)));
        } else if constexpr (std::is_invocable_v<Call, Adaptable<Values, Constructed, false>...>) {
            call_and_show(call, Adaptable<Values, Constructed, (is_in_place && Index == 0)>{values}...);
            if (is_in_place) show_first_argument();
        } else {
            static_assert(sizeof(Call) == 0, "it must be public and take the problem's arguments");
        }
    }

    template <class Constructed = void, class Call>
    static void adjudge_driver_run(Call call) {
        // Only in braces are the arguments read in order. They outlive the call, since an object may refer to them.
        auto& parameters = *adjudge_driver_keep(new std::tuple<Parameters...>{Parameters{}...});
        const std::index_sequence_for<Parameters...> indices{};
        std::apply([&](auto&... each) { call_with<Constructed>(call, indices, each.value...); }, parameters);
    }
};

inline char called[256];

inline bool adjudge_driver_is_called(const char* name) { return __builtin_strcmp(called, name) == 0; }

// Reads the name of the next call, if there is one. What has been printed tells the judge which call crashed.
inline bool adjudge_driver_next_call() {
    static const long long count = read_integer();
    static long long begun = 0;
    const bool is_over = begun == count;
    fputc(is_over ? ']' : begun++ ? ',' : '[', answer);
    if (is_over || count <= MOST_FLUSHED_CALLS) fflush(answer);
    return !is_over && scanf("%255s", called) == 1;
}

}  // namespace adjudge_driver_

void adjudge_driver_start();

int main() {
    adjudge_driver_start();
    fputc('\n', adjudge_driver_::answer);
    fflush(adjudge_driver_::answer);
}
