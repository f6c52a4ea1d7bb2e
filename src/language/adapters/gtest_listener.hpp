// Writes a record of each GoogleTest test. It follows the teacher's tests in one file, which spares a compilation.
#include <gtest/gtest.h>

#include <cstdio>
#include <string>

namespace adjudge_driver_ {

class Listener : public testing::EmptyTestEventListener {
    std::FILE* file = std::fopen(".adjudge-tests", "ab");
    // GoogleTest holds its lock while it reports a failure, so it cannot be asked for this then.
    const testing::TestInfo* running = nullptr;

    void write(const char* event, const testing::TestInfo* test, const testing::TestPartResult* part) {
        std::string text;
        const auto add = [&](const char* key, const std::string& value) { text += key + value.substr(0, 8000) + '\0'; };
        add("event=", event);
        if (test) {
            add("id=", std::string(test->test_suite_name()) + "." + test->name());
            add("file=", test->test_suite_name());
        }
        if (part) {
            add("message=", part->summary());
            add("trace=", (part->file_name() ? part->file_name() : "") + (":" + std::to_string(part->line_number())));
        }
        text += '\0';
        std::fwrite(text.data(), 1, text.size(), file);
        std::fflush(file);
    }

    void OnTestStart(const testing::TestInfo& test) override { write("start", running = &test, nullptr); }

    void OnTestPartResult(const testing::TestPartResult& part) override {
        // An uncaught exception is reported as a failure that has no place.
        if (part.failed()) write(!running ? "problem" : part.file_name() ? "failed" : "error", running, &part);
    }

    void OnTestEnd(const testing::TestInfo& test) override {
        if (!test.result()->Failed()) write(test.result()->Skipped() ? "skipped" : "passed", &test, nullptr);
        running = nullptr;
    }

    void OnTestProgramEnd(const testing::UnitTest&) override { write("done", nullptr, nullptr); }
};

// It starts before `main`, which may be the teacher's own. What tests print is then all that is printed.
[[maybe_unused]] static const bool is_listening = [] {
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Listener);
    return true;
}();

}  // namespace adjudge_driver_
