/* Reads a function's arguments and prints its result as JSON.
 * It comes before the student's code. Every name that outlives it has the prefix, and the macros at the end,
 * which expand after the student's own, use no word that a student would redefine. */
#include <stdio.h>

#define adjudge_driver_QUOTE(text) #text
#define adjudge_driver_SYMBOL(prefix, name) __asm__(adjudge_driver_QUOTE(prefix) name)

/* <unistd.h> and <stdlib.h> would claim names such as `link` and `div`. */
int adjudge_driver_duplicate(int) adjudge_driver_SYMBOL(__USER_LABEL_PREFIX__, "dup");
int adjudge_driver_duplicate_onto(int, int) adjudge_driver_SYMBOL(__USER_LABEL_PREFIX__, "dup2");

typedef int adjudge_driver_size;
typedef char *adjudge_driver_text;

static FILE *adjudge_driver_answer;
/* Where a function that returns an array puts its length, which may be an int or wider, and its rows' lengths. */
long long adjudge_driver_rows;
int *adjudge_driver_columns;

static inline void *adjudge_driver_allocate(size_t count, size_t size) { return __builtin_calloc(count + 1, size); }

static inline long long adjudge_driver_read_long(void) {
    int byte;
    do byte = getc_unlocked(stdin);
    while (byte != EOF && byte <= ' ');
    const int is_negative = byte == '-';
    if (is_negative) byte = getc_unlocked(stdin);
    unsigned long long size = 0;
    for (; byte >= '0' && byte <= '9'; byte = getc_unlocked(stdin)) size = size * 10 + (unsigned)(byte - '0');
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
    char *text = adjudge_driver_allocate(length, 1);
    text[fread(text, 1, length, stdin)] = '\0';
    return text;
}

/* Lays rows one after another, `stride` items apart, for a parameter such as `int grid[][500]`. */
static inline void *adjudge_driver_flatten(void *rows, int length, const int *widths, long long stride, size_t size) {
    /* A function that declares `grid[500][500]` may well touch all of it. */
    const long long spare = stride <= 4096 ? stride : 0;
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

/* A function that returns no array at all, and says it has no items, has returned an empty one. */
static inline int adjudge_driver_open(const void *items, int length) {
    adjudge_driver_put(items || length == 0 ? "[" : "null");
    return items ? length : 0;
}

#define adjudge_driver_SHOW_int(value) adjudge_driver_show_int(value)
#define adjudge_driver_SHOW_long(value) adjudge_driver_show_int(value)
#define adjudge_driver_SHOW_float(value) adjudge_driver_show_float(value)
#define adjudge_driver_SHOW_bool(value) adjudge_driver_put((value) ? "true" : "false")
#define adjudge_driver_SHOW_string(value) adjudge_driver_show_string(value)

#define adjudge_driver_EACH(index, length) for (adjudge_driver_size index = 0; index < (length); index++)

#define adjudge_driver_READ0(name, type, read, is_square) type name = read();

#define adjudge_driver_READ1(name, type, read, is_square)                \
    adjudge_driver_size name##_length = adjudge_driver_read_int();       \
    type *name = adjudge_driver_allocate(name##_length, sizeof(type));   \
    adjudge_driver_EACH(name##_item, name##_length) name[name##_item] = read();

#define adjudge_driver_READ2(name, type, read, is_square)                                                 \
    adjudge_driver_size name##_length = adjudge_driver_read_int();                                        \
    adjudge_driver_size *name##_widths = adjudge_driver_allocate(name##_length, sizeof name##_length);    \
    type **name = adjudge_driver_allocate(name##_length, sizeof(type *));                                 \
    adjudge_driver_EACH(name##_row, name##_length) {                                                      \
        name##_widths[name##_row] = is_square ? name##_length : adjudge_driver_read_int();                \
        name[name##_row] = adjudge_driver_allocate(name##_widths[name##_row], sizeof(type));              \
        adjudge_driver_EACH(name##_item, name##_widths[name##_row]) name[name##_row][name##_item] = read(); \
    }

#define adjudge_driver_LIST(index, items, length, statement)                       \
    {                                                                              \
        const adjudge_driver_size index##_end = adjudge_driver_open(items, length); \
        adjudge_driver_EACH(index, index##_end) {                                  \
            adjudge_driver_put(index ? "," : "");                                  \
            statement;                                                             \
        }                                                                          \
        adjudge_driver_put((items) || (length) == 0 ? "]" : "");                   \
    }

#define adjudge_driver_SHOW0(call, show) show(call);

#define adjudge_driver_SHOW1(call, show)                                                                     \
    __auto_type adjudge_driver_result = call;                                                                \
    adjudge_driver_LIST(adjudge_driver_i, adjudge_driver_result, (adjudge_driver_size)adjudge_driver_rows,   \
                        show(adjudge_driver_result[adjudge_driver_i]))

#define adjudge_driver_ROW(row, show)                                                                      \
    adjudge_driver_LIST(adjudge_driver_j, adjudge_driver_result[row], adjudge_driver_columns[row],         \
                        show(adjudge_driver_result[row][adjudge_driver_j]))

#define adjudge_driver_SHOW2(call, show)                                                                     \
    __auto_type adjudge_driver_result = call;                                                                \
    adjudge_driver_LIST(adjudge_driver_i, adjudge_driver_result, (adjudge_driver_size)adjudge_driver_rows,   \
                        adjudge_driver_ROW(adjudge_driver_i, show))

void adjudge_driver_start(void);

int main(void) {
    adjudge_driver_answer = fdopen(adjudge_driver_duplicate(1), "w");
    adjudge_driver_duplicate_onto(2, 1);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    /* A stub that never sets the length must not pass for an empty array. */
    adjudge_driver_rows = -1;
    adjudge_driver_start();
    adjudge_driver_put("\n");
    return fflush(adjudge_driver_answer);
}
