cmake_minimum_required(VERSION 3.17)
project(ring C)

add_compile_options(-Wall -Wextra -Werror)
add_library(ring src/ring.c)
target_include_directories(ring PUBLIC src)

enable_testing()
foreach(name order limits)
  add_executable(${name} tests/${name}.c)
  target_link_libraries(${name} ring)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
