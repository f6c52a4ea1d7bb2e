/* Reads a function's arguments or a class's calls, and prints the results as JSON.
 * It is out of reach of the student's macros. Every name that outlives it has the prefix, and the macros at the end,
 * which expand after the student's own, use no word that a student would redefine. */
#include <stdio.h>

#define adjudge_driver_QUOTE(text) #text
#define adjudge_driver_SYMBOL(prefix, name) __asm__(adjudge_driver_QUOTE(prefix) name)

/* <unistd.h> and <stdlib.h> would claim names such as `link` and `div`. */
int adjudge_driver_duplicate(int) adjudge_driver_SYMBOL(__USER_LABEL_PREFIX__, "dup");
int adjudge_driver_duplicate_onto(int, int) adjudge_driver_SYMBOL(__USER_LABEL_PREFIX__, "dup2");

#ifdef _WIN32
int adjudge_driver_set_mode(int, int) adjudge_driver_SYMBOL(__USER_LABEL_PREFIX__, "_setmode");
/* Text mode would change the line ends in a string. The number is `_O_BINARY`. */
__attribute__((constructor)) static void adjudge_driver_read_binary(void) { adjudge_driver_set_mode(0, 0x8000); }
static inline int adjudge_driver_read_byte(void) { return getc(stdin); }
#else
static inline int adjudge_driver_read_byte(void) { return getc_unlocked(stdin); }
#endif

#define adjudge_driver_MOST_NODES 1000000
#define adjudge_driver_MOST_FLUSHED_CALLS 1000

/* A spare item forgives a read just past the end of an array, unless such errors are being looked for. */
#ifdef __SANITIZE_ADDRESS__
#define adjudge_driver_SPARE 0
#elif defined __has_feature
#define adjudge_driver_SPARE !__has_feature(address_sanitizer)
#else
#define adjudge_driver_SPARE 1
#endif

typedef int adjudge_driver_size;
typedef char *adjudge_driver_text;

static FILE *adjudge_driver_answer;

/* Pointers in a growing array. */
typedef struct {
    const void **adjudge_driver_items;
    size_t adjudge_driver_count;
} adjudge_driver_pointers;

static inline void adjudge_driver_push(adjudge_driver_pointers *list, const void *pointer) {
    const size_t count = list->adjudge_driver_count++;
    if ((count & (count - 1)) == 0) {
        list->adjudge_driver_items = __builtin_realloc(list->adjudge_driver_items, (2 * count + 1) * sizeof pointer);
    }
    list->adjudge_driver_items[count] = pointer;
}

/* Arguments and results stay reachable from here, so that a sanitizer takes none of them for the student's leak. */
adjudge_driver_pointers adjudge_driver_kept;

static inline void adjudge_driver_keep(const void *pointer) { adjudge_driver_push(&adjudge_driver_kept, pointer); }

static inline void *adjudge_driver_new(size_t size) {
    void *block = __builtin_calloc(1, size);
    adjudge_driver_keep(block);
    return block;
}

static inline void *adjudge_driver_allocate(size_t count, size_t size) {
    return adjudge_driver_new((count + adjudge_driver_SPARE) * size);
}

static inline long long adjudge_driver_read_long(void) {
    int byte;
    do byte = adjudge_driver_read_byte();
    while (byte != EOF && byte <= ' ');
    const int is_negative = byte == '-';
    if (is_negative) byte = adjudge_driver_read_byte();
    unsigned long long size = 0;
    for (; byte >= '0' && byte <= '9'; byte = adjudge_driver_read_byte()) size = size * 10 + (unsigned)(byte - '0');
    return (long long)(is_negative ? 0 - size : size);
}

static inline int adjudge_driver_read_int(void) { return (int)adjudge_driver_read_long(); }

static inline double adjudge_driver_read_float(void) {
    double number;
    return scanf("%lf", &number) == 1 ? number : 0;
}

static inline int adjudge_driver_read_bool(void) {
    char word[8];
    return scanf("%7s", word) == 1 && word[0] == 't';
}

static inline char *adjudge_driver_read_string(void) {
    const size_t length = (size_t)adjudge_driver_read_long();
    char *text = adjudge_driver_new(length + 1);
    text[fread(text, 1, length, stdin)] = '\0';
    return text;
}

static inline char adjudge_driver_read_char(void) {
    adjudge_driver_read_long();
    return (char)adjudge_driver_read_byte();
}

/* Reads an item of a list or a tree, and says whether it is a node. */
static inline int adjudge_driver_read_node(int *value) {
    char word[32];
    return scanf("%31s", word) == 1 && word[0] != 'n' && sscanf(word, "%d", value) == 1;
}

/* Lays rows one after another, `stride` items apart, for a parameter such as `int grid[][500]`. */
static inline void *adjudge_driver_flatten(void *rows, int length, const int *widths, long long stride,
                                           int is_constant, size_t size) {
    /* A function that declares `grid[500][500]` may well touch all of it. */
    const long long spare = is_constant && stride <= 4096 ? stride : 0;
    const size_t row = (size_t)stride * size;
    char *cells = adjudge_driver_allocate((size_t)(length + spare), row);
    for (int index = 0; index < length; index++) {
        const size_t width = (size_t)(widths[index] < stride ? widths[index] : stride);
        __builtin_memcpy(cells + (size_t)index * row, ((void **)rows)[index], width * size);
    }
    return cells;
}

static inline void adjudge_driver_put(const char *text) { fputs(text, adjudge_driver_answer); }

static inline void adjudge_driver_show_int(long long number) { fprintf(adjudge_driver_answer, "%lld", number); }

static inline void adjudge_driver_show_float(double number) {
    if (__builtin_isfinite(number)) fprintf(adjudge_driver_answer, "%.17g", number);
    else adjudge_driver_put("null");
}

static inline void adjudge_driver_show_string(const char *text) {
    adjudge_driver_put(text ? "\"" : "null");
    for (; text && *text; text++) {
        if (*text == '"' || *text == '\\') adjudge_driver_put("\\");
        fprintf(adjudge_driver_answer, (unsigned char)*text < ' ' ? "\\u%04x" : "%c", *text);
    }
    adjudge_driver_put(text ? "\"" : "");
}

static inline void adjudge_driver_show_char(char letter) {
    const char text[2] = {letter, 0};
    adjudge_driver_show_string(text);
}

static int adjudge_driver_calls, adjudge_driver_calls_begun;
static char adjudge_driver_called[256];

/* Reads the name of the next call, if there is one. What has been printed tells the judge which call crashed. */
static inline int adjudge_driver_next_call(void) {
    if (adjudge_driver_calls_begun == 0) adjudge_driver_calls = adjudge_driver_read_int();
    const int is_over = adjudge_driver_calls_begun == adjudge_driver_calls;
    adjudge_driver_put(is_over ? "]" : adjudge_driver_calls_begun++ ? "," : "[");
    if (is_over || adjudge_driver_calls <= adjudge_driver_MOST_FLUSHED_CALLS) fflush(adjudge_driver_answer);
    return !is_over && scanf("%255s", adjudge_driver_called) == 1;
}

static inline int adjudge_driver_is_called(const char *name) { return !__builtin_strcmp(adjudge_driver_called, name); }

/* A function that returns no array at all, and says it has no items, has returned an empty one. */
static inline int adjudge_driver_open(const void *items, int length) {
    adjudge_driver_put(items || length == 0 ? "[" : "null");
    return items ? length : 0;
}

#define adjudge_driver_SHOW_int(value) adjudge_driver_show_int(value)
#define adjudge_driver_SHOW_long(value) adjudge_driver_show_int(value)
#define adjudge_driver_SHOW_float(value) adjudge_driver_show_float(value)
#define adjudge_driver_SHOW_bool(value) adjudge_driver_put((value) ? "true" : "false")
#define adjudge_driver_SHOW_char(value) adjudge_driver_show_char(value)
#define adjudge_driver_SHOW_string(value) adjudge_driver_show_string(value)
#define adjudge_driver_SHOW_list(value) adjudge_driver_SHOW_NODES(value, adjudge_driver_LINKS_list)
#define adjudge_driver_SHOW_tree(value) adjudge_driver_SHOW_NODES(value, adjudge_driver_LINKS_tree)

#define adjudge_driver_EACH(index, length) for (adjudge_driver_size index = 0; index < (length); index++)

#define adjudge_driver_READ0(name, type, read, is_square) type name = read;

#define adjudge_driver_READ1(name, type, read, is_square)                \
    adjudge_driver_size name##_length = adjudge_driver_read_int();       \
    type *name = adjudge_driver_allocate(name##_length, sizeof(type));   \
    adjudge_driver_EACH(name##_item, name##_length) name[name##_item] = read;

#define adjudge_driver_READ2(name, type, read, is_square)                                                 \
    adjudge_driver_size name##_length = adjudge_driver_read_int();                                        \
    adjudge_driver_size *name##_widths = adjudge_driver_allocate(name##_length, sizeof name##_length);    \
    type **name = adjudge_driver_allocate(name##_length, sizeof(type *));                                 \
    adjudge_driver_EACH(name##_row, name##_length) {                                                      \
        name##_widths[name##_row] = is_square ? name##_length : adjudge_driver_read_int();                \
        name[name##_row] = adjudge_driver_allocate(name##_widths[name##_row], sizeof(type));              \
        adjudge_driver_EACH(name##_item, name##_widths[name##_row]) name[name##_row][name##_item] = read; \
    }                                                                                                     \
    __attribute__((unused)) const adjudge_driver_size name##_width = name##_length ? name##_widths[0] : 0;

#define adjudge_driver_LIST(index, items, length, statement)                       \
    {                                                                              \
        const adjudge_driver_size index##_end = adjudge_driver_open(items, length); \
        adjudge_driver_EACH(index, index##_end) {                                  \
            adjudge_driver_put(index ? "," : "");                                  \
            statement;                                                             \
        }                                                                          \
        adjudge_driver_put(index##_end == (length) ? "]" : "");                    \
    }

/* A list is a tree whose nodes have one link, so both are read and printed in level order.
 * These add to a queue each link of a node, or with `&` the address of each. */
#define adjudge_driver_LINKS_list(queue, node) adjudge_driver_push(&queue, node->next);
#define adjudge_driver_LINKS_tree(queue, node) \
    adjudge_driver_push(&queue, node->left);   \
    adjudge_driver_push(&queue, node->right);

#define adjudge_driver_AT(index) adjudge_driver_queue.adjudge_driver_items[index]

/* Each node has an allocation of its own, so that the student may free it. */
#define adjudge_driver_READ_NODES(pointer, links)                                                      \
    __extension__({                                                                                    \
        pointer adjudge_driver_root = 0;                                                               \
        adjudge_driver_pointers adjudge_driver_queue = {0, 0};                                         \
        adjudge_driver_push(&adjudge_driver_queue, &adjudge_driver_root);                              \
        adjudge_driver_size adjudge_driver_end = adjudge_driver_read_int(), adjudge_driver_value;      \
        adjudge_driver_EACH(adjudge_driver_k, adjudge_driver_end) {                                    \
            if (!adjudge_driver_read_node(&adjudge_driver_value)) continue;                            \
            pointer adjudge_driver_node = adjudge_driver_new(sizeof *adjudge_driver_root);             \
            adjudge_driver_node->val = adjudge_driver_value;                                           \
            *(pointer *)adjudge_driver_AT(adjudge_driver_k) = adjudge_driver_node;                     \
            links(adjudge_driver_queue, &adjudge_driver_node)                                          \
        }                                                                                              \
        __builtin_free(adjudge_driver_queue.adjudge_driver_items);                                     \
        adjudge_driver_root;                                                                           \
    })

#define adjudge_driver_SHOW_NODES(root, links)                                                         \
    {                                                                                                  \
        adjudge_driver_pointers adjudge_driver_queue = {0, 0};                                         \
        adjudge_driver_push(&adjudge_driver_queue, root);                                              \
        adjudge_driver_size adjudge_driver_nodes = 0, adjudge_driver_end = 0;                          \
        adjudge_driver_EACH(adjudge_driver_k, (adjudge_driver_size)adjudge_driver_queue.adjudge_driver_count) { \
            if (!adjudge_driver_AT(adjudge_driver_k)) continue;                                        \
            if (++adjudge_driver_nodes > adjudge_driver_MOST_NODES) break;                             \
            links(adjudge_driver_queue, ((__typeof__(root))adjudge_driver_AT(adjudge_driver_k)))       \
            adjudge_driver_end = adjudge_driver_k + 1;                                                 \
        }                                                                                              \
        if (adjudge_driver_nodes > adjudge_driver_MOST_NODES) adjudge_driver_show_string("endless");   \
        else adjudge_driver_LIST(adjudge_driver_k, &adjudge_driver_queue, adjudge_driver_end,          \
            if (!adjudge_driver_AT(adjudge_driver_k)) adjudge_driver_put("null");                      \
            else adjudge_driver_show_int(((__typeof__(root))adjudge_driver_AT(adjudge_driver_k))->val)) \
        __builtin_free(adjudge_driver_queue.adjudge_driver_items);                                     \
    }

void adjudge_driver_start(void);

int main(void) {
    adjudge_driver_answer = fdopen(adjudge_driver_duplicate(1), "w");
    adjudge_driver_duplicate_onto(2, 1);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    adjudge_driver_start();
    adjudge_driver_put("\n");
    return fflush(adjudge_driver_answer);
}
