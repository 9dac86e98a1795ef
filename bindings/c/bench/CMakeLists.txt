cmake_minimum_required(VERSION 3.21)
project(slerp-race CXX)

add_subdirectory(.. slerp)
find_package(Eigen3 REQUIRED)
find_package(glm REQUIRED)

add_executable(race race.cpp)
target_compile_features(race PRIVATE cxx_std_17)
target_link_libraries(race slerp::slerp Eigen3::Eigen glm::glm)
