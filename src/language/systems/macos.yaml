# What macOS changes in languages.yaml. The stack is set by the linker, since no resource limit can raise it past 64 MiB.

c:
  install: &tools Apple's command line tools (`xcode-select --install`)
  build: "{tool} -std={standard} -O2 -w -pthread -DONLINE_JUDGE -I. -o {out}/program -x c {sources} -lm -Wl,-stack_size,0x10000000"
  linkers: []

cpp:
  install: *tools
  build: "{tool} -std={standard} -O2 -w -pthread -DONLINE_JUDGE -I. -o {out}/program -x c++ {sources} -Wl,-stack_size,0x10000000"
  linkers: []
  precompile: ""
  env: {CPLUS_INCLUDE_PATH: "{out}/include"}
  files:
    include/bits/stdc++.h: |
      // Many programs include this header of GCC's, which Apple's library does not have.
      #if __has_include_next(<bits/stdc++.h>)
      #include_next <bits/stdc++.h>
      #else
      #include <algorithm>
      #include <array>
      #include <atomic>
      #include <bitset>
      #include <cassert>
      #include <cctype>
      #include <cerrno>
      #include <cfloat>
      #include <chrono>
      #include <cinttypes>
      #include <climits>
      #include <cmath>
      #include <complex>
      #include <condition_variable>
      #include <cstdarg>
      #include <cstddef>
      #include <cstdint>
      #include <cstdio>
      #include <cstdlib>
      #include <cstring>
      #include <ctime>
      #include <deque>
      #include <forward_list>
      #include <fstream>
      #include <functional>
      #include <future>
      #include <iomanip>
      #include <iostream>
      #include <iterator>
      #include <limits>
      #include <list>
      #include <locale>
      #include <map>
      #include <memory>
      #include <mutex>
      #include <numeric>
      #include <queue>
      #include <random>
      #include <regex>
      #include <set>
      #include <sstream>
      #include <stack>
      #include <stdexcept>
      #include <string>
      #include <thread>
      #include <tuple>
      #include <type_traits>
      #include <typeinfo>
      #include <unordered_map>
      #include <unordered_set>
      #include <utility>
      #include <valarray>
      #include <vector>
      #if __cplusplus >= 201703L
      #include <any>
      #include <charconv>
      #include <filesystem>
      #include <optional>
      #include <string_view>
      #include <variant>
      #endif
      #if __cplusplus >= 202002L
      #if __has_include(<format>)
      #include <format>
      #endif
      #include <bit>
      #include <compare>
      #include <concepts>
      #include <numbers>
      #include <ranges>
      #include <span>
      #endif
      #endif

java:
  install: a JDK

javascript:
  install: Node.js

python:
  install: Python 3 (from python.org)

rust:
  install: Rust (with rustup)
