// Reads values and converts them to the student's types. All of the runtime is out of reach of the student's macros.
// A call that passes a value of the student's type is qualified or has template arguments, so that it cannot find a
// function of the student's that has the same name.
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

#ifdef _WIN32
int set_mode(int, int) adjudge_driver_SYMBOL(__USER_LABEL_PREFIX__, "_setmode");
// Text mode would change the line ends in a string. The number is `_O_BINARY`.
__attribute__((constructor(101))) static void read_binary() { set_mode(0, 0x8000); }
inline int read_byte() { return getc(stdin); }
#else
inline int read_byte() { return getc_unlocked(stdin); }
#endif

static FILE* answer;

// Arguments and results stay reachable from here, so that a sanitizer takes none of them for the student's leak.
inline std::vector<const void*>* kept;

template <class T>
T* adjudge_driver_keep(T* pointer) {
    if (!kept) kept = new std::vector<const void*>;
    kept->push_back(pointer);
    return pointer;
}

// A list or a tree as it is read. A list is a tree whose nodes have one link.
struct LevelOrder {
    struct Place {
        bool is_node;
        int value;
    };
    std::vector<Place> places;
};

// Runs before the student's global constructors, which may print too.
__attribute__((constructor(101))) static void send_prints_to_stderr() {
    answer = fdopen(duplicate(1), "w");
    duplicate_onto(2, 1);
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
}

inline int next_visible() {
    int byte;
    do byte = read_byte();
    while (byte != EOF && byte <= ' ');
    return byte;
}

inline long long read_integer() {
    int byte = next_visible();
    const bool is_negative = byte == '-';
    if (is_negative) byte = read_byte();
    unsigned long long size = 0;
    for (; byte >= '0' && byte <= '9'; byte = read_byte()) {
        size = size * 10 + static_cast<unsigned>(byte - '0');
    }
    return static_cast<long long>(is_negative ? 0 - size : size);
}

inline std::string read_word() {
    std::string word;
    for (int byte = next_visible(); byte > ' '; byte = read_byte()) word += static_cast<char>(byte);
    return word;
}

// `side` is the length of a square's rows, or negative where each array states its own.
template <class T>
T read_value(bool is_square, long long side) {
    if constexpr (std::is_same_v<T, bool>) {
        return read_word() == "true";
    } else if constexpr (std::is_same_v<T, char>) {
        return read_value<std::string>(false, -1)[0];
    } else if constexpr (std::is_same_v<T, LevelOrder>) {
        LevelOrder order;
        for (long long left = read_integer(); left > 0; left--) {
            const std::string word = read_word();
            order.places.push_back({word != "null", std::atoi(word.c_str())});
        }
        return order;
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
template <class T, class = void>
constexpr bool is_node = false;
template <class T>
constexpr bool is_node<T, std::void_t<decltype(std::declval<T&>()->val)>> = true;
template <class T, class = void>
constexpr bool is_tree = false;
template <class T>
constexpr bool is_tree<T, std::void_t<decltype(std::declval<T&>()->left)>> = true;

template <class Pointer, class Slot>
void add_links(const Pointer& node, std::vector<Slot*>& slots) {
    if constexpr (is_tree<Pointer>) slots.insert(slots.end(), {&node->left, &node->right});
    else slots.push_back(&node->next);
}

template <class Node>
Node* new_node(int value) {
    using None = decltype(nullptr);
    if constexpr (std::is_constructible_v<Node, int>) return new Node(value);
    else if constexpr (std::is_constructible_v<Node, int, None>) return new Node(value, nullptr);
    else if constexpr (std::is_constructible_v<Node, int, None, None>) return new Node(value, nullptr, nullptr);
    else return new Node();
}

// Each node has an allocation of its own, so that the student may delete it.
template <class Pointer>
Pointer build_nodes(const LevelOrder& order) {
    using Node = std::remove_cv_t<std::remove_reference_t<decltype(*std::declval<Pointer&>())>>;
    using Link = std::conditional_t<std::is_pointer_v<Pointer>, Node*, Pointer>;
    Link root{};
    std::vector<Link*> slots{&root};
    for (size_t index = 0; index < slots.size(); index++) {
        // The student's constructor may have left the link unset.
        *slots[index] = Link{};
        if (index >= order.places.size() || !order.places[index].is_node) continue;
        const Link& node = *slots[index] = Link(adjudge_driver_keep(new_node<Node>(order.places[index].value)));
        node->val = order.places[index].value;
        add_links<Link>(node, slots);
    }
    return root;
}

// Builds the student's type from the signature's, such as vector<long long> from vector<int>.
template <class To, class From>
To convert(From& from) {
    if constexpr (std::is_same_v<From, LevelOrder>) {
        static_assert(is_node<To>, "a list or a tree is a pointer to a node that has a public `val`");
        return build_nodes<To>(from);
    } else if constexpr (std::is_arithmetic_v<To> && std::is_same_v<From, std::string>) {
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
        const auto fill = [&](auto& item) { item = convert<std::decay_t<decltype(item)>>(from.at(index++)); };
        std::apply([&](auto&... item) { (fill(item), ...); }, items);
        return items;
    }
}

}  // namespace adjudge_driver_
