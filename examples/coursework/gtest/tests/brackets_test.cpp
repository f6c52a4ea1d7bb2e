#include "brackets.h"

#include <gtest/gtest.h>

TEST(Brackets, Nested) { EXPECT_TRUE(is_balanced("a([]())")); }

TEST(Brackets, LeftOpen) { EXPECT_FALSE(is_balanced("([]")); }

TEST(Brackets, Crossed) { EXPECT_FALSE(is_balanced("([)]")); }
