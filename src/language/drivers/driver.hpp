// Reads a function's arguments, calls it and prints its result as JSON.
// All of it comes before the student's code, out of reach of the student's macros.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#define adjudge_driver_QUOTE(text) #text
#define adjudge_driver_SYMBOL(prefix, name) __asm__(adjudge_driver_QUOTE(prefix) name)

namespace adjudge_driver_ {

// <unistd.h> would claim names such as `link` and `pause`.
int duplicate(int) adjudge_driver_SYMBOL(__USER_LABEL_PREFIX__, "dup");
int duplicate_onto(int, int) adjudge_driver_SYMBOL(__USER_LABEL_PREFIX__, "dup2");

static FILE* answer;

// Runs before the student's global constructors, which may print too.
__attribute__((constructor(101))) static void send_prints_to_stderr() {
    answer = fdopen(duplicate(1), "w");
    duplicate_onto(2, 1);
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
}

inline int next_visible() {
    int byte;
    do byte = getc_unlocked(stdin);
    while (byte != EOF && byte <= ' ');
    return byte;
}

inline long long read_integer() {
    int byte = next_visible();
    const bool is_negative = byte == '-';
    if (is_negative) byte = getc_unlocked(stdin);
    unsigned long long size = 0;
    for (; byte >= '0' && byte <= '9'; byte = getc_unlocked(stdin)) size = size * 10 + static_cast<unsigned>(byte - '0');
    return static_cast<long long>(is_negative ? 0 - size : size);
}

inline std::string read_word() {
    std::string word;
    for (int byte = next_visible(); byte > ' '; byte = getc_unlocked(stdin)) word += static_cast<char>(byte);
    return word;
}

// `side` is the length of a square's rows, or negative where each array states its own.
template <class T>
T read_value(bool is_square, long long side) {
    if constexpr (std::is_same_v<T, bool>) {
        return read_word() == "true";
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(read_integer());
    } else if constexpr (std::is_floating_point_v<T>) {
        return std::strtod(read_word().c_str(), nullptr);
    } else if constexpr (std::is_same_v<T, std::string>) {
        std::string text(static_cast<size_t>(read_integer()), '\0');
        text.resize(fread(text.data(), 1, text.size(), stdin));
        return text;
    } else {
        const long long length = side < 0 ? read_integer() : side;
        T items;
        items.reserve(static_cast<size_t>(length));
        while (static_cast<long long>(items.size()) < length) {
            items.push_back(read_value<typename T::value_type>(false, is_square ? length : -1));
        }
        return items;
    }
}

template <class T, class = void>
constexpr bool is_range = false;
template <class T>
constexpr bool is_range<T, std::void_t<decltype(std::declval<T&>().begin())>> = true;
template <class T, class = void>
constexpr bool is_tuple = false;
template <class T>
constexpr bool is_tuple<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;
template <class T, class = void>
constexpr bool can_grow = false;
template <class T>
constexpr bool can_grow<T, std::void_t<decltype(std::declval<T&>().clear())>> = true;

// Builds the student's type from the signature's, such as vector<long long> from vector<int>.
template <class To, class From>
To convert(From& from) {
    if constexpr (std::is_arithmetic_v<To> && std::is_same_v<From, std::string>) {
        return static_cast<To>(from[0]);
    } else if constexpr (std::is_pointer_v<To> && std::is_same_v<From, std::string>) {
        return from.data();
    } else if constexpr (std::is_arithmetic_v<To> || std::is_arithmetic_v<From>) {
        return static_cast<To>(from);
    } else if constexpr (std::is_constructible_v<To, From&>) {
        return To(from);
    } else if constexpr (std::is_pointer_v<To>) {
        using Item = std::remove_cv_t<std::remove_pointer_t<To>>;
        Item* items = new Item[from.size()];
        for (size_t index = 0; index < from.size(); index++) items[index] = convert<Item>(from[index]);
        return items;
    } else if constexpr (can_grow<To>) {
        To items;
        for (auto&& item : from) items.insert(items.end(), convert<typename To::value_type>(item));
        return items;
    } else {
        To items{};
        size_t index = 0;
        std::apply([&](auto&... item) { ((item = convert<std::decay_t<decltype(item)>>(from.at(index++))), ...); }, items);
        return items;
    }
}

// Becomes whatever type the parameter has.
template <class From>
struct Adaptable {
    From& value;

    template <class To>
    operator To&() const {
        using Plain = std::remove_cv_t<To>;
        return *new Plain(convert<Plain>(value));
    }
};

inline void show_text(const std::string& text) {
    fputc('"', answer);
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') fputc('\\', answer);
        if (static_cast<unsigned char>(byte) < ' ') fprintf(answer, "\\u%04x", static_cast<unsigned>(byte));
        else fputc(byte, answer);
    }
    fputc('"', answer);
}

template <class T>
void show(const T& value) {
    const char* separator = "";
    [[maybe_unused]] const auto show_item = [&](const auto& item) {
        fputs(std::exchange(separator, ","), answer);
        show(item);
    };
    if constexpr (std::is_same_v<T, bool>) {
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
        show(*value);
    } else {
        fputs("null", answer);
    }
}

template <class Call, class... Arguments>
void show_result(Call call, Arguments&&... arguments) {
    if constexpr (std::is_void_v<std::invoke_result_t<Call, Arguments...>>) {
        call(std::forward<Arguments>(arguments)...);
        fputs("null", answer);
    } else {
        show(call(std::forward<Arguments>(arguments)...));
    }
    fputc('\n', answer);
    fflush(answer);
}

template <class T, bool IsSquare>
struct Parameter {
    T value = read_value<T>(IsSquare, -1);
};

template <class Call, class... Values>
void call_with(Call call, Values&... values) {
    if constexpr (std::is_invocable_v<Call, Values...>) {
        show_result(call, std::move(values)...);
    } else if constexpr (std::is_invocable_v<Call, Values&...>) {
        show_result(call, values...);
    } else if constexpr (std::is_invocable_v<Call, Adaptable<Values>...>) {
        show_result(call, Adaptable<Values>{values}...);
    } else {
        static_assert(sizeof(Call) == 0, "it must be public and take the problem's arguments");
    }
}

template <class... Parameters>
struct Signature {
    template <class Call>
    static void adjudge_driver_run(Call call) {
        // Only in braces are the arguments read in order.
        std::tuple<Parameters...> parameters{Parameters{}...};
        std::apply([&](auto&... parameter) { call_with(call, parameter.value...); }, parameters);
    }
};

}  // namespace adjudge_driver_

void adjudge_driver_start();

int main() { adjudge_driver_start(); }
